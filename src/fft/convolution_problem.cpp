#include "fft/convolution_problem.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace argand::fft {
namespace {

const char* mode_name(Mode mode) {
  switch (mode) {
    case Mode::full:
      return "full";
    case Mode::same:
      return "same";
    case Mode::valid:
      return "valid";
    case Mode::circular:
      return "circular";
  }
  fail(ErrorCode::invalid_argument, "the convolution's mode is not one of the named values");
}

/// The results that an axis keeps, among all `points` + `taps` - 1.
struct KeptResults {
  Index first;
  Index count;
};

KeptResults kept_results(Mode mode, bool correlate, Index points, Index taps) {
  switch (mode) {
    case Mode::full:
      return {0, points + taps - 1};
    case Mode::same:
      return {(taps - 1) / 2, points};
    case Mode::valid:
      return {std::min(points, taps) - 1, std::max(points, taps) - std::min(points, taps) + 1};
    case Mode::circular:
      break;
  }
  return {correlate ? taps - 1 : 0, points};
}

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
  mode_name(mode);  // It refuses a value that has no name.
  check_shapes(*this);
  while (first_result.size() < shape.size()) first_result.push_back(0);
  const Index halved_axis = device::is_complex(type) ? -1 : *std::max_element(axes.begin(), axes.end());
  for (const Index axis : axes) {
    const Index points = shape[axis];
    const Index taps = kernel_shape[axis];
    const auto [first, count] = kept_results(mode, correlate, points, taps);
    first_result[axis] = first;
    result_shape[axis] = count;
    if (mode == Mode::circular) continue;
    period[axis] = next_fast_size(std::max(points + taps - 1 - first, first + count),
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
  return fmt::format("{} {} of {} with {} over axes {}, through {}", mode_name(mode),
                     correlate ? "correlation" : "convolution", to_string(shape), to_string(kernel_shape),
                     to_string(axes), to_string(period));
}

}  // namespace argand::fft
