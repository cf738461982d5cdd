#include "kernel/kernel.hpp"

#include <algorithm>
#include <cmath>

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
    case Op::divide:
      return a / b;
    case Op::minimum:
      return std::fmin(a, b);
    case Op::maximum:
      return std::fmax(a, b);
    case Op::absolute:
      return std::abs(a);
    case Op::floor:
      return std::floor(a);
    case Op::square_root:
      return std::sqrt(a);
    case Op::log2:
      return std::log2(a);
    case Op::convert:
      return a;
    case Op::less:
      return a < b ? 1 : 0;
    case Op::less_equal:
      return a <= b ? 1 : 0;
    case Op::equal:
      return a == b ? 1 : 0;
    case Op::either:
      return a != 0 || b != 0 ? 1 : 0;
    case Op::both:
      return a != 0 && b != 0 ? 1 : 0;
    case Op::opposite:
      return a == 0 ? 1 : 0;
    case Op::select:
      return a != 0 ? b : c;
    default:
      fail(ErrorCode::invalid_argument, "kernel operation {} is not arithmetic", static_cast<int>(op));
  }
}

}  // namespace

double evaluate(Op op, Type type, double a, double b, double c) {
  const double result = evaluate_unrounded(op, a, b, c);
  if (type == Type::integer) return std::isfinite(result) ? std::trunc(result) : 0;
  return type == Type::real ? static_cast<float>(result) : result;
}

bool Kernel::uses_f64() const {
  const auto is_wide = [](const Binding& binding) { return binding.scalar == Type::real64; };
  return std::ranges::any_of(inputs, is_wide) || std::ranges::any_of(outputs, is_wide) ||
         std::ranges::any_of(code, [](const Instruction& line) { return line.type == Type::real64; });
}

const Binding& Kernel::array_of(const Instruction& instruction) const {
  if (instruction.space == Space::shared) return shared;
  return (instruction.space == Space::input ? inputs
                                            : outputs)[static_cast<std::size_t>(instruction.immediate)];
}

}  // namespace argand::kernel
