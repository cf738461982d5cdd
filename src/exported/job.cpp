#include "exported/job.hpp"

#include "base/error.hpp"

namespace argand::exported {
namespace {

using device::ElementType;

Shape followed_by(Shape shape, Index last) {
  if (!shape.empty()) shape.push_back(last);
  return shape;
}

/// Its last axis is matched with the channels only if it has an axis more than the picture.
Shape shape_among_channels(const Numbers& numbers, const Order& order) {
  const bool lacks_channels = order.is_rgba && numbers.shape.size() <= order.options.transform.shape.size();
  return lacks_channels ? followed_by(numbers.shape, 1) : numbers.shape;
}

fft::Factor factor_of(const std::optional<Numbers>& numbers, const Order& order) {
  if (!numbers) return {};
  const Shape shape = shape_among_channels(*numbers, order);
  if (numbers->is_complex) return View(numbers->values, shape);
  std::vector<double> reals;
  for (const std::complex<double> value : numbers->values) reals.push_back(value.real());
  return View(reals, shape);
}

fft::FusedOptions options_of(const Order& order) {
  fft::FusedOptions options = order.options;
  options.before.factor = factor_of(order.factor_before, order);
  options.after.factor = factor_of(order.factor_after, order);
  if (!order.is_rgba) return options;
  if (!options.before.strides.empty())
    fail(ErrorCode::invalid_argument, "an RGBA picture cannot be cut into frames");
  const Index channels = options.transform.kind == fft::Kind::complex ? 2 : 4;
  options.transform.axes = fft::resolve_axes(options.transform.axes, options.transform.shape);
  for (Shape* shape : {&options.transform.shape, &options.before.shape, &options.after.shape})
    *shape = followed_by(*shape, channels);
  options.after.first = followed_by(options.after.first, 0);
  return options;
}

fft::FusedProblem problem_of(const Order& order) {
  const fft::FusedOptions options = options_of(order);
  const fft::FusedProblem plain({options.transform, order.precision},
                                options.inverse ? fft::Direction::inverse : fft::Direction::forward);
  const auto type_of = [&](const std::optional<ElementType>& narrow, bool is_complex) {
    return device::with_parts(narrow.value_or(device::number_of(plain.source_type())), is_complex);
  };
  const ElementType input =
      type_of(order.input_number, device::is_complex(plain.source_type()) && !order.has_real_input);
  const ElementType output = type_of(order.output_number, device::is_complex(plain.result_type()) &&
                                                              options.after.measure == fft::Measure::value);
  if (order.precision == fft::Precision::f64 && !device::is_f64(input) && !device::is_f64(output))
    fail(ErrorCode::invalid_argument, "between two narrow types, the arithmetic is f32");
  return {options, input, output};
}

/// An RGB kernel for an RGBA picture gets the mean of its colours for alpha.
Numbers kernel_of(const Order& order) {
  Numbers kernel = *order.kernel;
  kernel.shape = shape_among_channels(kernel, order);
  if (!order.is_rgba || order.options.transform.kind != fft::Kind::real || kernel.shape.empty() ||
      kernel.shape.back() != 3)
    return kernel;
  kernel.shape[kernel.shape.size() - 1] = 4;
  kernel.values.clear();
  for (auto rgb = order.kernel->values.begin(); rgb != order.kernel->values.end(); rgb += 3)
    kernel.values.insert(kernel.values.end(), {rgb[0], rgb[1], rgb[2], (rgb[0] + rgb[1] + rgb[2]) / 3.0});
  return kernel;
}

bool asks_for_steps(const Order& order) {
  const fft::Before& before = order.options.before;
  const fft::After& after = order.options.after;
  return order.factor_before || order.factor_after || order.input_number || order.output_number ||
         order.has_real_input || !before.shape.empty() || !before.strides.empty() || !before.frames.empty() ||
         after.shift || !after.first.empty() || !after.shape.empty() || after.measure != fft::Measure::value;
}

}  // namespace

Job::Job(const Order& order)
    : transform(problem_of(order)), has_steps(asks_for_steps(order)), is_rgba(order.is_rgba) {
  if (!order.kernel) return;
  const fft::Problem& problem = transform.transform;
  if (has_steps || order.options.inverse || problem.kind > fft::Kind::real)
    fail(ErrorCode::invalid_argument,
         "a convolution is of the kind complex or real, and has no inverse and no fused steps");
  if (order.kernel->is_complex && problem.kind == fft::Kind::real)
    fail(ErrorCode::invalid_argument, "the kernel is complex, so the convolution cannot be of the kind real");
  Numbers kernel = kernel_of(order);
  convolution.emplace(fft::ConvolutionOptions{problem.shape, problem.axes, order.mode, order.correlate},
                      kernel.shape, transform.loading.type);
  taps = std::move(kernel.values);
}

std::string Job::title() const {
  if (convolution) return convolution->describe();
  if (has_steps) return transform.describe();
  return (transform.direction == fft::Direction::inverse ? "inverse " : "") + transform.transform.describe();
}

bool Job::has_narrow_numbers() const {
  const auto is_narrow = [](ElementType type) { return type != device::widened(type); };
  return is_narrow(transform.loading.type) || is_narrow(transform.storing.type);
}

}  // namespace argand::exported
