#include "fft/gpu/engine.hpp"

#include <array>
#include <optional>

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

}  // namespace

struct GpuEngine::Programs {
  Programs(device::GpuBackend& of, const device::Program& program) : backend(of), forward(of, program) {}

  void run(Direction direction, device::Buffer& input, device::Buffer& output) {
    if (!transform) return forward.run({&input, &output});
    const std::array parameters{direction == Direction::forward ? 1.0 : -1.0,
                                static_cast<double>(transform->scale(direction))};
    executable(direction).run({&input, &output}, parameters);
  }

  /// A complex transform runs backwards by its parameter "sign". Any other inverse is a program of its own,
  /// which many plans never need.
  const device::Executable& executable(Direction direction) {
    if (direction == Direction::forward || algebra::reverses_by_sign(*transform)) return forward;
    const std::scoped_lock lock(turn);
    if (!inverse) inverse.emplace(backend, plan(*transform, direction, backend.limits()));
    return *inverse;
  }

  device::GpuBackend& backend;
  device::Executable forward;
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

void GpuEngine::run(Direction direction, const CheckedOperand& input, const CheckedOperand& output) const {
  std::optional<argand::detail::Storage> uploaded;
  std::optional<argand::detail::Storage> result;
  if (input.buffer == nullptr) {
    uploaded.emplace(device_, input.rule.type(), input.rule.shape());
    uploaded->write(input.host_data, input.rule.shape(), *input.strides);
  }
  if (output.buffer == nullptr) result.emplace(device_, output.rule.type(), output.rule.shape());
  programs_->run(direction, uploaded ? uploaded->buffer() : *input.buffer,
                 result ? result->buffer() : *output.buffer);
  if (result) result->read(output.host_data, output.rule.shape(), *output.strides);
}

}  // namespace argand::fft
