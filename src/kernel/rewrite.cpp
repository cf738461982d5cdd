#include "kernel/rewrite.hpp"

#include "kernel/builder.hpp"

namespace argand::kernel {
namespace {

/// The most that every GPU allows.
constexpr Index threads_per_group = 128;

Type at_most_f32(Type type) { return type == Type::real64 ? Type::real : type; }

}  // namespace

Kernel in_single_precision(Kernel kernel) {
  if (kernel.shared.storage == &f64_storage) kernel.shared.storage = &f32_storage;
  for (Parameter& parameter : kernel.parameters) parameter.type = at_most_f32(parameter.type);
  for (Instruction& instruction : kernel.code) {
    if (instruction.op == Op::constant && instruction.type == Type::real64) {
      instruction.immediate = static_cast<float>(instruction.immediate);
    }
    const bool is_pair = instruction.op == Op::load && kernel.array_of(instruction).is_complex;
    instruction.type = is_pair ? kernel.array_of(instruction).element() : at_most_f32(instruction.type);
  }
  return kernel;
}

Kernel without_unused_values(Kernel kernel) {
  std::vector<Instruction>& code = kernel.code;
  std::vector<char> is_used(code.size());
  for (std::size_t place = code.size(); place-- > 0;) {
    if (code[place].type == Type::none) is_used[place] = 1;
    for (const int operand : code[place].operands) {
      if (operand >= 0 && is_used[place] != 0) is_used[operand] = 1;
    }
  }
  std::vector<int> new_places(code.size());
  int kept = 0;
  for (std::size_t place = 0; place < code.size(); ++place) {
    if (is_used[place] == 0) continue;
    for (int& operand : code[place].operands) operand = operand < 0 ? operand : new_places[operand];
    new_places[place] = kept;
    code[kept++] = code[place];
  }
  code.resize(kept);
  return kernel;
}

Kernel as_compute(const Kernel& kernel) {
  const Index size = kernel.outputs[0].size;
  Builder builder(kernel.name);
  const Integer position = builder.group() * threads_per_group + builder.thread();
  builder.record(Op::branch, Type::none, {(position < size).term()});
  Kernel result = builder.finish(Groups{divide_up(size, threads_per_group), threads_per_group});
  result.inputs = kernel.inputs;
  result.outputs = kernel.outputs;
  result.parameters = kernel.parameters;

  const int shift = static_cast<int>(result.code.size());
  const int index = position.term().place;
  for (Instruction instruction : kernel.code) {
    for (int& operand : instruction.operands) operand += operand < 0 ? 0 : shift;
    if (instruction.op == Op::position) {
      instruction = {
          .op = Op::apply, .type = Type::integer, .operands = {index, -1, -1}, .function = Function::convert};
    }
    if (instruction.op == Op::output) {
      instruction = {
          Op::store, Type::none, {index, instruction.operands[0], instruction.operands[1]}, 0, Space::output};
    }
    result.code.push_back(instruction);
  }
  result.code.push_back({Op::end});
  return result;
}

}  // namespace argand::kernel
