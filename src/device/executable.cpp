#include "device/executable.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "kernel/rewrite.hpp"

namespace argand::device {
namespace {

std::unique_ptr<CompiledKernel> compile(GpuBackend& backend, const Program& program, const Launch& launch) {
  const Limits& limits = backend.limits();
  if (limits.compute && !launch.kernel.is_compute()) {
    return compile(backend, program, {kernel::as_compute(launch.kernel), launch.inputs, launch.outputs});
  }
  if (launch.kernel.is_compute()) check_kernel(limits, launch.kernel);
  return backend.compile(program, launch);
}

}  // namespace

Executable::Executable(GpuBackend& backend, const Program& program)
    : parameter_count_(program.parameters.size()) {
  for (const Slot& slot : program.slots) {
    const bool is_argument = slot.role == Slot::Role::argument;
    argument_count_ += is_argument ? 1 : 0;
    buffers_.push_back(is_argument ? nullptr : backend.allocate(slot.type, slot.shape));
    if (slot.role == Slot::Role::table) buffers_.back()->write(slot.contents.data());
  }
  for (const Launch& launch : program.launches) {
    Step& step = steps_.emplace_back(
        Step{compile(backend, program, launch), launch.inputs, launch.outputs, !launch.kernel.is_compute()});
    for (const auto& [name, type] : launch.kernel.parameters) {
      const auto found = std::find(program.parameters.begin(), program.parameters.end(), name);
      if (found == program.parameters.end()) {
        fail(ErrorCode::invalid_argument, "the kernel '{}' uses the parameter '{}', which its program lacks",
             launch.kernel.name, name);
      }
      step.parameters.push_back(found - program.parameters.begin());
    }
  }
}

void Executable::run(std::initializer_list<Buffer*> arguments, std::span<const double> parameters) const {
  if (arguments.size() != argument_count_ || parameters.size() != parameter_count_) {
    fail(ErrorCode::invalid_argument, "the program takes {} arrays and {} numbers, not {} and {}",
         argument_count_, parameter_count_, arguments.size(), parameters.size());
  }
  std::vector<Buffer*> slots;
  const auto* next_argument = arguments.begin();
  for (const auto& owned : buffers_) slots.push_back(owned ? owned.get() : *next_argument++);

  const std::scoped_lock lock(turn_);
  for (const Step& step : steps_) {
    std::vector<const Buffer*> inputs;
    for (const int slot : step.inputs) inputs.push_back(slots[slot]);
    std::vector<Buffer*> outputs;
    for (const int slot : step.outputs) outputs.push_back(slots[slot]);
    if (step.is_per_element && std::ranges::count(inputs, outputs[0]) > 0) {
      fail(ErrorCode::invalid_argument, "a launch would write an array that it reads");
    }
    std::vector<double> values;
    for (const std::size_t place : step.parameters) values.push_back(parameters[place]);
    step.kernel->launch(inputs, outputs, values);
  }
}

}  // namespace argand::device
