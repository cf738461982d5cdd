#include "fft/gpu/arguments.hpp"

namespace argand::fft {
namespace {

device::Slot checked_argument(device::ElementType type, const Shape& shape,
                              const kernel::StorageType* storage, const device::Limits& limits) {
  check_array(limits, type, shape);
  return {.role = device::Slot::Role::argument, .name = "", .type = type, .shape = shape, .storage = storage};
}

Arguments named(device::Slot input, device::Slot output) {
  input.name = "input";
  output.name = "output";
  return {std::move(input), std::move(output)};
}

}  // namespace

Arguments arguments_of(const Problem& problem, Direction direction, const device::Limits& limits) {
  const device::Slot signal =
      checked_argument(problem.signal_type(), problem.shape, problem.signal_storage, limits);
  const device::Slot spectrum =
      checked_argument(problem.spectrum_type(), problem.spectrum_shape, problem.spectrum_storage, limits);
  return direction == Direction::forward ? named(signal, spectrum) : named(spectrum, signal);
}

Arguments arguments_of(const ConvolutionProblem& problem, const device::Limits& limits) {
  const device::Slot signal = checked_argument(problem.type, problem.shape, problem.signal_storage, limits);
  return named(signal, checked_argument(problem.type, problem.result_shape, problem.result_storage, limits));
}

}  // namespace argand::fft
