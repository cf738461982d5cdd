#include "kernel/value.hpp"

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

}  // namespace

Term apply(Op op, Type type, const Term& a, const Term& b, const Term& c) {
  if ((op == Op::quotient || op == Op::remainder) && b.constant < 1) {
    fail(ErrorCode::invalid_argument, "a kernel divides by {}", b.constant);
  }
  Builder* builder = !is_known(a) ? a.builder : !is_known(b) ? b.builder : c.builder;
  if (builder == nullptr) return {type, evaluate(op, type, a.constant, b.constant, c.constant)};
  if (const std::optional<Term> result = shortcut(op, a, b, c)) return *result;
  return builder->record(op, type, {a, b, c});
}

}  // namespace argand::kernel
