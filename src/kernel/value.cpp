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
std::optional<Term> shortcut(Op op, const Term& a, const Term& b, const Term& c) {
  const Term zero{a.type, 0};
  switch (op) {
    case Op::both:
      if (is_known(a)) return a.constant != 0 ? b : a;
      if (is_known(b)) return b.constant != 0 ? a : b;
      break;
    case Op::add:
    case Op::either:
      if (is(a, 0)) return b;
      if (is(b, 0)) return a;
      break;
    case Op::subtract:
      if (is(b, 0)) return a;
      break;
    case Op::multiply:
      if (is(a, 1)) return b;
      if (is(b, 1)) return a;
      if (a.type == Type::integer && (is(a, 0) || is(b, 0))) return zero;
      break;
    case Op::quotient:
      if (is(b, 1)) return a;
      break;
    case Op::remainder:
      if (is(b, 1)) return zero;
      break;
    case Op::select:
      if (is_known(a)) return a.constant != 0 ? b : c;
      break;
    default:
      break;
  }
  return std::nullopt;
}

Range range_of(const Term& term) { return is_known(term) ? Range{term.constant, term.constant} : term.range; }

/// The range of an operation on integers.
Range range_of(Op op, const Range& a, const Range& b, const Range& c) {
  switch (op) {
    case Op::add:
      return {a.low + b.low, a.high + b.high};
    case Op::subtract:
      return {a.low - b.high, a.high - b.low};
    case Op::multiply:
      return a.low >= 0 && b.low >= 0 ? Range{a.low * b.low, a.high * b.high} : Range{};
    case Op::quotient:
      return {std::floor(std::max(a.low, 0.0) / b.low), std::floor(a.high / b.low)};
    case Op::remainder:
      return {0, std::min(a.high, b.low - 1)};
    case Op::minimum:
      return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::maximum:
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::select:
      return {std::min(b.low, c.low), std::max(b.high, c.high)};
    default:
      return {};
  }
}

/// The result of an operation on two integers that their ranges settle.
std::optional<Term> settle(Op op, const Term& a, const Term& b) {
  const Range x = range_of(a);
  const Range y = range_of(b);
  const Term yes{Type::boolean, 1};
  const Term no{Type::boolean, 0};
  if (op == Op::less && (x.high < y.low || x.low >= y.high)) return x.high < y.low ? yes : no;
  if (op == Op::less_equal && (x.high <= y.low || x.low > y.high)) return x.high <= y.low ? yes : no;
  if (op == Op::equal && (x.high < y.low || x.low > y.high)) return no;
  if (op == Op::minimum && (x.high <= y.low || x.low >= y.high)) return x.high <= y.low ? a : b;
  if (op == Op::remainder && x.low >= 0 && x.high < y.low) return a;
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

Term apply(Op op, Type type, const Term& a, const Term& b, const Term& c) {
  if ((op == Op::quotient || op == Op::remainder) && b.constant < 1) {
    fail(ErrorCode::invalid_argument, "a kernel divides by {}", b.constant);
  }
  Builder* builder = !is_known(a) ? a.builder : !is_known(b) ? b.builder : c.builder;
  if (builder == nullptr) return {type, evaluate(op, type, a.constant, b.constant, c.constant)};
  if (const std::optional<Term> result = shortcut(op, a, b, c)) return *result;
  if (const std::optional<Term> result = a.type == Type::integer ? settle(op, a, b) : std::nullopt)
    return *result;
  const bool is_integer = type == Type::integer && a.type != Type::real && a.type != Type::real64;
  const Range range = is_integer ? range_of(op, range_of(a), range_of(b), range_of(c)) : Range{};
  return narrowed(range.low == range.high ? Term{} : builder->record(op, type, {a, b, c}), range);
}

}  // namespace argand::kernel
