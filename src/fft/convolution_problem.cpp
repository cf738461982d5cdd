#include "fft/convolution_problem.hpp"

#include <array>

#include "base/error.hpp"

namespace argand::fft {
namespace {

constexpr std::array mode_names{"full", "same", "valid", "circular"};

void check_shapes(const ConvolutionProblem& problem) {
  const Shape& signal = problem.shape;
  const Shape& kernel = problem.kernel_shape;
  const auto refuse = [&](const std::string& reason) {
    fail(ErrorCode::invalid_argument, "a signal of shape {} and a kernel of shape {} do not fit: {}",
         to_string(signal), to_string(kernel), reason);
  };
  element_count(signal);
  if (kernel.size() != signal.size()) refuse("they need the same number of axes");
  bool kernel_is_longer = false;
  bool signal_is_longer = false;
  for (std::size_t axis = 0; axis < signal.size(); ++axis) {
    if (std::find(problem.axes.begin(), problem.axes.end(), axis) == problem.axes.end()) {
      if (kernel[axis] != 1 && kernel[axis] != signal[axis]) {
        refuse(fmt::format("axis {} is not convolved, so the kernel's length there must be 1 or the signal's",
                           axis));
      }
      continue;
    }
    if (signal[axis] == 0 || kernel[axis] == 0) refuse(fmt::format("axis {} is empty", axis));
    kernel_is_longer = kernel_is_longer || kernel[axis] > signal[axis];
    signal_is_longer = signal_is_longer || kernel[axis] < signal[axis];
  }
  if (problem.mode == Mode::valid && kernel_is_longer && signal_is_longer) {
    refuse("in valid mode, one must be at least as long as the other on every axis");
  }
}

}  // namespace

ConvolutionProblem::ConvolutionProblem(const ConvolutionOptions& options, const Shape& of_kernel,
                                       device::ElementType of_numbers)
    : shape(options.shape),
      kernel_shape(of_kernel),
      result_shape(options.shape),
      period(options.shape),
      axes(resolve_axes(options.axes, options.shape)),
      mode(options.mode),
      correlate(options.correlate),
      type(of_numbers) {
  if (static_cast<std::size_t>(mode) >= mode_names.size()) {
    fail(ErrorCode::invalid_argument, "the convolution's mode is not one of the named values");
  }
  check_shapes(*this);
  while (first_result.size() < shape.size()) first_result.push_back(0);
  const bool is_real = type == device::ElementType::f32 || type == device::ElementType::f64;
  const Index halved_axis = is_real ? *std::max_element(axes.begin(), axes.end()) : -1;
  for (const Index axis : axes) {
    const Index points = shape[axis];
    const Index taps = kernel_shape[axis];
    Index& first = first_result[axis];
    if (mode == Mode::circular) {
      first = correlate ? taps - 1 : 0;
      continue;
    }
    first = mode == Mode::same ? (taps - 1) / 2 : mode == Mode::valid ? std::min(points, taps) - 1 : 0;
    if (mode != Mode::same) result_shape[axis] = points + taps - 1 - 2 * first;
    period[axis] = next_fast_size(std::max(points + taps - 1 - first, first + result_shape[axis]),
                                  axis == halved_axis ? Kind::real : Kind::complex);
  }
}

Index ConvolutionProblem::delay_of_tap(std::size_t axis, Index tap) const {
  const bool reversed = correlate && std::find(axes.begin(), axes.end(), axis) != axes.end();
  return (reversed ? kernel_shape[axis] - 1 - tap : tap) - first_result[axis];
}

Index ConvolutionProblem::place_of_tap(std::size_t axis, Index tap) const {
  const Index place = delay_of_tap(axis, tap) % period[axis];
  return place < 0 ? place + period[axis] : place;
}

std::string ConvolutionProblem::describe() const {
  return fmt::format("{} {} of {} with {} over axes {}, through {}",
                     mode_names[static_cast<std::size_t>(mode)], correlate ? "correlation" : "convolution",
                     to_string(shape), to_string(kernel_shape), to_string(axes), to_string(period));
}

}  // namespace argand::fft
