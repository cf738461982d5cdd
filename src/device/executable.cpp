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

std::unique_ptr<Buffer> allocate(Backend& backend, const Slot& slot) {
  if (slot.storage == &storage_of(slot.type)) return backend.allocate(slot.type, slot.shape);
  return backend.allocate(ElementType::f32, {slot.binding().bytes() / kernel::f32_storage.bytes});
}

Executable::Executable(GpuBackend& backend, const Program& program)
    : context_(dynamic_cast<ContextBackend*>(&backend)), parameter_count_(program.parameters.size()) {
  for (const Slot& slot : program.slots) {
    const bool is_argument = slot.role == Slot::Role::argument;
    if (is_argument) arguments_.push_back({buffers_.size()});
    buffers_.push_back(is_argument ? nullptr : allocate(backend, slot));
    if (slot.role == Slot::Role::table) buffers_.back()->write(slot.contents.data());
    slots_.push_back(buffers_.back().get());
  }
  for (const Launch& launch : program.launches) {
    for (Argument& argument : arguments_) {
      const auto slot = static_cast<int>(argument.slot);
      argument.is_read |= !argument.is_written && std::ranges::count(launch.inputs, slot) > 0;
      argument.is_written |= std::ranges::count(launch.outputs, slot) > 0;
    }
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
  if (arguments.size() != arguments_.size() || parameters.size() != parameter_count_) {
    fail(ErrorCode::invalid_argument, "the program takes {} arrays and {} numbers, not {} and {}",
         arguments_.size(), parameter_count_, arguments.size(), parameters.size());
  }
  const auto launches = [&] {
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      Buffer* given = arguments.begin()[i];
      auto* borrowed = dynamic_cast<BorrowableBuffer*>(given);
      slots_[arguments_[i].slot] = borrowed != nullptr ? &borrowed->acquire(arguments_[i].is_read) : given;
    }
    for (const Step& step : steps_) launch(step, parameters);
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      auto* borrowed = dynamic_cast<BorrowableBuffer*>(arguments.begin()[i]);
      if (borrowed != nullptr && arguments_[i].is_written) borrowed->publish();
    }
  };
  const std::scoped_lock lock(turn_);
  if (context_ == nullptr) return launches();
  context_->enclose(std::cref(launches));
}

void Executable::launch(const Step& step, std::span<const double> parameters) const {
  inputs_.clear();
  outputs_.clear();
  values_.clear();
  for (const int slot : step.inputs) inputs_.push_back(slots_[slot]);
  for (const int slot : step.outputs) outputs_.push_back(slots_[slot]);
  if (step.is_per_element && std::ranges::count(inputs_, outputs_[0]) > 0) {
    fail(ErrorCode::invalid_argument, "a launch would write an array that it reads");
  }
  for (const std::size_t place : step.parameters) values_.push_back(parameters[place]);
  step.kernel->launch(inputs_, outputs_, values_);
}

}  // namespace argand::device
