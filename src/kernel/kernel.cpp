#include "kernel/kernel.hpp"

#include "base/error.hpp"

namespace argand::kernel {
namespace {

double evaluate_unrounded(Op op, double a, double b, double c) {
  switch (op) {
    case Op::negate:
      return -a;
    case Op::add:
      return a + b;
    case Op::subtract:
      return a - b;
    case Op::multiply:
      return a * b;
    case Op::quotient: {
      const Index quotient = static_cast<Index>(a) / static_cast<Index>(b);
      return static_cast<double>(quotient);
    }
    case Op::remainder:
      return static_cast<double>(static_cast<Index>(a) % static_cast<Index>(b));
    case Op::to_real:
      return a;
    case Op::less:
      return a < b ? 1 : 0;
    case Op::less_equal:
      return a <= b ? 1 : 0;
    case Op::equal:
      return a == b ? 1 : 0;
    case Op::either:
      return a != 0 || b != 0 ? 1 : 0;
    case Op::select:
      return a != 0 ? b : c;
    default:
      fail(ErrorCode::invalid_argument, "kernel operation {} is not arithmetic", static_cast<int>(op));
  }
}

}  // namespace

double evaluate(Op op, Type type, double a, double b, double c) {
  const double result = evaluate_unrounded(op, a, b, c);
  return type == Type::real ? static_cast<float>(result) : result;
}

}  // namespace argand::kernel
