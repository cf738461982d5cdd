#include "fft/gpu/engine.hpp"

#include <array>

#include "fft/gpu/algebra/kinds.hpp"
#include "fft/gpu/plan.hpp"
#include "fft/gpu/staging.hpp"

namespace argand::fft {

GpuEngine::GpuEngine(const Device& device, const FusedProblem& problem, bool is_reversible)
    : GpuEngine(device, problem.transform, is_reversible,
                gpu_program(problem, device::GpuBackend::of(device)->limits())) {}

GpuEngine::GpuEngine(const Device& device, const Problem& transform, bool is_reversible,
                     const device::Program& program)
    : device_(device),
      transform_(transform),
      has_other_inverse_(is_reversible && !algebra::reverses_by_sign(transform)),
      description_(program.describe()),
      first_(*device::GpuBackend::of(device), program),
      first_scratch_(device::scratch_bytes(program)) {
  if (device::GpuBackend::of(device)->wants_plans_whole()) static_cast<void>(executable(Direction::inverse));
}

device::Program GpuEngine::inverse_program() const {
  return gpu_program({transform_, Direction::inverse}, device::GpuBackend::of(device_)->limits());
}

const device::Executable& GpuEngine::executable(Direction direction) const {
  if (direction == Direction::forward || !has_other_inverse_) return first_;
  const std::scoped_lock lock(turn_);
  if (!inverse_) inverse_.emplace(*device::GpuBackend::of(device_), inverse_program());
  return *inverse_;
}

std::size_t GpuEngine::scratch_bytes() const {
  if (!has_other_inverse_) return first_scratch_;
  const std::scoped_lock lock(turn_);
  if (!inverse_scratch_) inverse_scratch_ = device::scratch_bytes(inverse_program());
  return std::max(first_scratch_, *inverse_scratch_);
}

void GpuEngine::run(Direction direction, const CheckedOperand& input, const CheckedOperand& output) const {
  const Staging staging(device_, input, output);
  const std::array parameters{direction == Direction::forward ? 1.0 : -1.0,
                              static_cast<double>(transform_.scale(direction))};
  executable(direction).run_on(staging.queue(), {staging.input(), staging.output()}, parameters);
  staging.deliver();
}

}  // namespace argand::fft
