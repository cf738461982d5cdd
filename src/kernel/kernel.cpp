#include "kernel/kernel.hpp"

#include <algorithm>
#include <cmath>

namespace argand::kernel {
namespace {

double evaluate_unrounded(Function function, double a, double b, double c) {
  switch (function) {
    case Function::negate:
      return -a;
    case Function::add:
      return a + b;
    case Function::subtract:
      return a - b;
    case Function::multiply:
      return a * b;
    case Function::quotient: {
      const Index quotient = static_cast<Index>(a) / static_cast<Index>(b);
      return static_cast<double>(quotient);
    }
    case Function::remainder:
      return static_cast<double>(static_cast<Index>(a) % static_cast<Index>(b));
    case Function::divide:
      return a / b;
    case Function::minimum:
      return std::fmin(a, b);
    case Function::maximum:
      return std::fmax(a, b);
    case Function::absolute:
      return std::abs(a);
    case Function::floor:
      return std::floor(a);
    case Function::square_root:
      return std::sqrt(a);
    case Function::log2:
      return std::log2(a);
    case Function::convert:
      return a;
    case Function::less:
      return a < b ? 1 : 0;
    case Function::less_equal:
      return a <= b ? 1 : 0;
    case Function::equal:
      return a == b ? 1 : 0;
    case Function::either:
      return a != 0 || b != 0 ? 1 : 0;
    case Function::both:
      return a != 0 && b != 0 ? 1 : 0;
    case Function::opposite:
      return a == 0 ? 1 : 0;
    case Function::select:
      break;
  }
  return a != 0 ? b : c;
}

}  // namespace

double evaluate(Function function, Type type, double a, double b, double c) {
  const double result = evaluate_unrounded(function, a, b, c);
  if (type == Type::integer) return std::isfinite(result) ? std::trunc(result) : 0;
  return type == Type::real ? static_cast<float>(result) : result;
}

Type Binding::element() const {
  if (!is_complex) return storage->number;
  return storage->number == Type::real64 ? Type::pair64 : Type::pair;
}

bool Kernel::uses_f64() const {
  const auto is_wide = [](const StorageType* storage) { return storage->number == Type::real64; };
  return std::ranges::any_of(storage_types(), is_wide) ||
         std::ranges::any_of(code, [](const Instruction& line) { return line.type == Type::real64; });
}

std::vector<const StorageType*> Kernel::storage_types() const {
  std::vector<const StorageType*> types;
  const auto add = [&](const Binding& array) {
    if (std::ranges::count(types, array.storage) == 0) types.push_back(array.storage);
  };
  for (const Binding& array : inputs) add(array);
  for (const Binding& array : outputs) add(array);
  if (shared.size > 0) add(shared);
  return types;
}

const Binding& Kernel::array_of(const Instruction& instruction) const {
  const auto number = static_cast<std::size_t>(instruction.immediate);
  switch (instruction.space) {
    case Space::input:
      return inputs[number];
    case Space::output:
      return outputs[number];
    case Space::shared:
      break;
  }
  return shared;
}

}  // namespace argand::kernel
