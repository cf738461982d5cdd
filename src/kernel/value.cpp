#include "kernel/value.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/error.hpp"
#include "kernel/builder.hpp"

namespace argand::kernel {
namespace {

bool is_known(const Term& term) { return term.builder == nullptr; }
bool is(const Term& term, double value) { return is_known(term) && term.constant == value; }

/// The result of an operation that one known operand settles. A real times zero is left, as it may be NaN.
std::optional<Term> shortcut(Function function, const Term& a, const Term& b, const Term& c) {
  const Term zero{a.type, 0};
  switch (function) {
    case Function::both:
      if (is_known(a)) return a.constant != 0 ? b : a;
      if (is_known(b)) return b.constant != 0 ? a : b;
      break;
    case Function::add:
    case Function::either:
      if (is(a, 0)) return b;
      if (is(b, 0)) return a;
      break;
    case Function::subtract:
      if (is(b, 0)) return a;
      break;
    case Function::multiply:
      if (is(a, 1)) return b;
      if (is(b, 1)) return a;
      if (a.type == Type::integer && (is(a, 0) || is(b, 0))) return zero;
      break;
    case Function::quotient:
      if (is(b, 1)) return a;
      break;
    case Function::remainder:
      if (is(b, 1)) return zero;
      break;
    case Function::select:
      if (is_known(a)) return a.constant != 0 ? b : c;
      break;
    case Function::negate:
    case Function::divide:
    case Function::minimum:
    case Function::maximum:
    case Function::absolute:
    case Function::floor:
    case Function::square_root:
    case Function::log2:
    case Function::convert:
    case Function::less:
    case Function::less_equal:
    case Function::equal:
    case Function::opposite:
      break;
  }
  return std::nullopt;
}

Range range_of(const Term& term) { return is_known(term) ? Range{term.constant, term.constant} : term.range; }

/// The range of a function of integers, or every number where no kernel gains from knowing it.
Range range_of(Function function, const Range& a, const Range& b, const Range& c) {
  switch (function) {
    case Function::add:
      return {a.low + b.low, a.high + b.high};
    case Function::subtract:
      return {a.low - b.high, a.high - b.low};
    case Function::multiply:
      return a.low >= 0 && b.low >= 0 ? Range{a.low * b.low, a.high * b.high} : Range{};
    case Function::quotient:
      return {std::floor(std::max(a.low, 0.0) / b.low), std::floor(a.high / b.low)};
    case Function::remainder:
      return {0, std::min(a.high, b.low - 1)};
    case Function::minimum:
      return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Function::maximum:
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Function::select:
      return {std::min(b.low, c.low), std::max(b.high, c.high)};
    case Function::negate:
    case Function::divide:
    case Function::absolute:
    case Function::floor:
    case Function::square_root:
    case Function::log2:
    case Function::convert:
    case Function::less:
    case Function::less_equal:
    case Function::equal:
    case Function::either:
    case Function::both:
    case Function::opposite:
      break;
  }
  return {};
}

/// The result of an operation on two integers that their ranges settle.
std::optional<Term> settle(Function function, const Term& a, const Term& b) {
  const Range x = range_of(a);
  const Range y = range_of(b);
  const Term yes{Type::boolean, 1};
  const Term no{Type::boolean, 0};
  if (function == Function::less && (x.high < y.low || x.low >= y.high)) return x.high < y.low ? yes : no;
  if (function == Function::less_equal && (x.high <= y.low || x.low > y.high))
    return x.high <= y.low ? yes : no;
  if (function == Function::equal && (x.high < y.low || x.low > y.high)) return no;
  if (function == Function::minimum && (x.high <= y.low || x.low >= y.high)) return x.high <= y.low ? a : b;
  if (function == Function::remainder && x.low >= 0 && x.high < y.low) return a;
  return std::nullopt;
}

Term narrowed(Term term, const Range& range) {
  if (range.low == range.high) return {Type::integer, range.low};
  term.range = range;
  return term;
}

}  // namespace

Integer below(const Integer& a, Index count) {
  const Range known = range_of(a.term());
  return Integer(
      narrowed(a.term(), {std::max(known.low, 0.0), std::min(known.high, static_cast<double>(count - 1))}));
}

Term apply(Function function, Type type, const Term& a, const Term& b, const Term& c) {
  if ((function == Function::quotient || function == Function::remainder) && b.constant < 1) {
    fail(ErrorCode::invalid_argument, "a kernel divides by {}", b.constant);
  }
  Builder* builder = !is_known(a) ? a.builder : !is_known(b) ? b.builder : c.builder;
  if (builder == nullptr) return {type, evaluate(function, type, a.constant, b.constant, c.constant)};
  if (const std::optional<Term> result = shortcut(function, a, b, c)) return *result;
  if (const std::optional<Term> result = a.type == Type::integer ? settle(function, a, b) : std::nullopt)
    return *result;
  const bool is_integer = type == Type::integer && a.type != Type::real && a.type != Type::real64;
  const Range range = is_integer ? range_of(function, range_of(a), range_of(b), range_of(c)) : Range{};
  return narrowed(range.low == range.high ? Term{} : builder->record(function, type, {a, b, c}), range);
}

}  // namespace argand::kernel
