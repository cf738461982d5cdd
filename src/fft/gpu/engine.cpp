#include "fft/gpu/engine.hpp"

#include <array>
#include <optional>

#include "base/error.hpp"
#include "device/executable.hpp"
#include "fft/gpu/algebra/kinds.hpp"
#include "fft/gpu/compute/plan.hpp"
#include "fft/gpu/raster/plan.hpp"

namespace argand::fft {
namespace {

device::Program plan(const Problem& problem, Direction direction, const device::Limits& limits) {
  return limits.compute ? compute::plan(problem, direction, limits)
                        : raster::plan(problem, direction, limits);
}

device::Program plan(const ConvolutionProblem& problem, const Taps& taps, const device::Limits& limits) {
  if (limits.compute) return compute::plan(problem, taps, limits);
  return raster::plan(problem, response_of(problem, taps), limits);
}

/// Where a call goes: the queue of its arrays, and the plan's own if it has none.
const Device& queue_of(const CheckedOperand& input, const CheckedOperand& output, const Device& own) {
  if (input.array_device == nullptr || output.array_device == nullptr)
    return input.array_device != nullptr    ? *input.array_device
           : output.array_device != nullptr ? *output.array_device
                                            : own;
  const auto* reads = dynamic_cast<device::QueueBackend*>(&device::Backend::of(*input.array_device));
  const auto* writes = dynamic_cast<device::QueueBackend*>(&device::Backend::of(*output.array_device));
  if (reads == nullptr) return own;
  if (reads->queue_number() != writes->queue_number())
    fail(ErrorCode::invalid_argument, "the input is of another stream than the output; borrow both for one");
  return writes->workspace().data != nullptr ? *output.array_device : *input.array_device;
}

}  // namespace

struct GpuEngine::Programs {
  Programs(device::GpuBackend& of, const device::Program& program)
      : backend(of), forward(of, program), forward_scratch(device::scratch_bytes(program)) {}

  void run(device::GpuBackend& queue, Direction direction, device::Buffer& input, device::Buffer& output) {
    if (!transform) return forward.run_on(queue, {&input, &output}, {});
    const std::array parameters{direction == Direction::forward ? 1.0 : -1.0,
                                static_cast<double>(transform->scale(direction))};
    executable(direction).run_on(queue, {&input, &output}, parameters);
  }

  /// A complex transform runs backwards by its parameter "sign". Any other inverse is a program of its own,
  /// which many plans never need.
  const device::Executable& executable(Direction direction) {
    if (direction == Direction::forward || algebra::reverses_by_sign(*transform)) return forward;
    const std::scoped_lock lock(turn);
    if (!inverse) inverse.emplace(backend, plan(*transform, direction, backend.limits()));
    return *inverse;
  }

  std::size_t scratch_bytes() {
    if (!transform || algebra::reverses_by_sign(*transform)) return forward_scratch;
    const std::scoped_lock lock(turn);
    if (!inverse_scratch)
      inverse_scratch = device::scratch_bytes(plan(*transform, Direction::inverse, backend.limits()));
    return std::max(forward_scratch, *inverse_scratch);
  }

  device::GpuBackend& backend;
  device::Executable forward;
  std::size_t forward_scratch;
  std::optional<std::size_t> inverse_scratch;
  /// Absent for a convolution.
  std::optional<Problem> transform;
  std::mutex turn;
  std::optional<device::Executable> inverse;
};

GpuEngine::GpuEngine(const Device& device, const Problem& problem) : device_(device) {
  device::GpuBackend& backend = *device::GpuBackend::of(device);
  const device::Program program = plan(problem, Direction::forward, backend.limits());
  description_ = program.describe();
  programs_ = std::make_unique<Programs>(backend, program);
  programs_->transform = problem;
}

GpuEngine::GpuEngine(const Device& device, const ConvolutionProblem& problem, const Taps& taps)
    : device_(device) {
  device::GpuBackend& backend = *device::GpuBackend::of(device);
  const device::Program program = plan(problem, taps, backend.limits());
  description_ = program.describe();
  programs_ = std::make_unique<Programs>(backend, program);
}

GpuEngine::~GpuEngine() = default;

std::size_t GpuEngine::scratch_bytes() const { return programs_->scratch_bytes(); }

void GpuEngine::run(Direction direction, const CheckedOperand& input, const CheckedOperand& output) const {
  const Device& queue = queue_of(input, output, device_);
  std::optional<argand::detail::Storage> uploaded;
  std::optional<argand::detail::Storage> result;
  if (input.buffer == nullptr) {
    uploaded.emplace(queue, input.rule.type(), input.rule.shape());
    uploaded->write(input.host_data, input.rule.shape(), *input.strides);
  }
  if (output.buffer == nullptr) result.emplace(queue, output.rule.type(), output.rule.shape());
  programs_->run(*device::GpuBackend::of(queue), direction, uploaded ? uploaded->buffer() : *input.buffer,
                 result ? result->buffer() : *output.buffer);
  if (result) result->read(output.host_data, output.rule.shape(), *output.strides);
}

}  // namespace argand::fft
