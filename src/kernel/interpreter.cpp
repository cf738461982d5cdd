#include "kernel/interpreter.hpp"

#include <cmath>

#include "base/error.hpp"

namespace argand::kernel {
namespace {

Index floats_in(const Binding& binding) { return binding.size * (binding.is_complex ? 2 : 1); }

class Machine {
 public:
  Machine(const Kernel& kernel, const Bounds& bounds, std::span<const std::span<const float>> inputs,
          std::span<const float> parameters)
      : kernel_(kernel),
        bounds_(bounds),
        inputs_(inputs),
        parameters_(parameters),
        values_(kernel.code.size()) {}

  /// Runs one invocation, and returns the parts of its result.
  std::array<float, 2> run(Index position) {
    position_ = position;
    trips_ = 0;
    const Instruction& output = kernel_.code[run_block(0)];
    return {static_cast<float>(operand(output, 0)), static_cast<float>(operand(output, 1))};
  }

 private:
  /// Runs up to an `end`, an `output`, or a `leave_if` that holds, and returns its place.
  std::size_t run_block(std::size_t place) {
    for (;; ++place) {
      const Instruction& instruction = kernel_.code[place];
      if (instruction.op == Op::end || instruction.op == Op::output) return place;
      if (instruction.op == Op::leave_if) {
        if (operand(instruction, 0) != 0) return place;
      } else if (instruction.op == Op::loop) {
        place = run_loop(place);
      } else if (instruction.op == Op::assign) {
        values_[instruction.operands[0]][0] = operand(instruction, 1);
      } else {
        values_[place] = compute(instruction);
        if (instruction.type == Type::integer) check_integer(values_[place][0]);
      }
    }
  }

  /// Returns the place of the loop's `end`.
  std::size_t run_loop(std::size_t place) {
    for (auto left = static_cast<Index>(kernel_.code[place].immediate); left > 0; --left) {
      if (++trips_ > bounds_.max_loop_trips)
        fault(fmt::format("loops more than {} times", bounds_.max_loop_trips));
      if (kernel_.code[run_block(place + 1)].op == Op::leave_if) break;
    }
    for (int depth = 1; depth > 0;) {
      const Op op = kernel_.code[++place].op;
      depth += op == Op::loop ? 1 : op == Op::end ? -1 : 0;
    }
    return place;
  }

  [[nodiscard]] std::array<double, 2> compute(const Instruction& instruction) const {
    const double a = operand(instruction, 0);
    const auto number = [&] { return static_cast<std::size_t>(instruction.immediate); };
    switch (instruction.op) {
      case Op::constant:
        return {instruction.immediate};
      case Op::parameter:
        return {parameters_[number()]};
      case Op::position:
        return {static_cast<double>(position_)};
      case Op::load:
        return load(number(), static_cast<Index>(a));
      case Op::part:
        return {values_[instruction.operands[0]][number()]};
      case Op::variable:
      case Op::read:
        return {a};
      case Op::quotient:
      case Op::remainder:
        if (a < 0) fault(fmt::format("divides the negative number {}", a));
        [[fallthrough]];
      default:
        return {
            evaluate(instruction.op, instruction.type, a, operand(instruction, 1), operand(instruction, 2))};
    }
  }

  [[nodiscard]] std::array<double, 2> load(std::size_t input, Index index) const {
    const Binding& binding = kernel_.inputs[input];
    if (index < 0 || index >= binding.size) {
      fault(fmt::format("reads element {} of '{}', which has {}", index, binding.name, binding.size));
    }
    if (!binding.is_complex) return {inputs_[input][index]};
    return {inputs_[input][2 * index], inputs_[input][2 * index + 1]};
  }

  [[nodiscard]] double operand(const Instruction& instruction, int which) const {
    const int place = instruction.operands[which];
    return place < 0 ? 0 : values_[place][0];
  }

  void check_integer(double value) const {
    if (std::abs(value) > static_cast<double>(bounds_.max_integer)) {
      fault(fmt::format("computes the integer {}, past the limit of {}", value, bounds_.max_integer));
    }
  }

  [[noreturn]] void fault(const std::string& what) const {
    fail(ErrorCode::device_failure, "invocation {} of the kernel '{}' {}", position_, kernel_.name, what);
  }

  const Kernel& kernel_;
  Bounds bounds_;
  std::span<const std::span<const float>> inputs_;
  std::span<const float> parameters_;
  std::vector<std::array<double, 2>> values_;
  Index position_ = 0;
  Index trips_ = 0;
};

}  // namespace

void interpret(const Kernel& kernel, const Bounds& bounds, std::span<const std::span<const float>> inputs,
               std::span<const float> parameters, std::span<float> output) {
  bool fits = inputs.size() == kernel.inputs.size() && parameters.size() == kernel.parameters.size() &&
              std::ssize(output) == floats_in(kernel.output);
  for (std::size_t i = 0; fits && i < inputs.size(); ++i)
    fits = std::ssize(inputs[i]) == floats_in(kernel.inputs[i]);
  if (!fits) fail(ErrorCode::invalid_argument, "the arguments do not fit the kernel '{}'", kernel.name);

  Machine machine(kernel, bounds, inputs, parameters);
  const Index parts = kernel.output.is_complex ? 2 : 1;
  for (Index position = 0; position < kernel.output.size; ++position) {
    const std::array<float, 2> result = machine.run(position);
    for (Index part = 0; part < parts; ++part) output[position * parts + part] = result[part];
  }
}

}  // namespace argand::kernel
