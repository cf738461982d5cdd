#include "cli/fft/problem_options.hpp"

#include <cmath>

#include "device/limits.hpp"

namespace argand::cli {
namespace {

double bytes_of(const Shape& shape, device::ElementType type) {
  return static_cast<double>(element_count(shape) * device::element_bytes(type));
}

}  // namespace

Request request_for_shape(const Arguments& arguments, const Shape& shape) {
  for (const Index length : shape) {
    if (length < 1)
      wrong_usage("the lengths in {} must be 1 or more, not {}", shape_option.name, to_string(shape));
  }
  return {.options = {.shape = shape,
                      .axes = chosen_axes(arguments, {}, shape),
                      .kind = arguments[kind_option],
                      .norm = arguments[norm_option]},
          .inverse = arguments[inverse_option]};
}

Workload workload_of(const fft::Problem& problem) {
  double stages = 0;
  for (const Index axis : problem.axes) stages += std::log2(static_cast<double>(problem.shape[axis]));
  const double per_stage = device::is_complex(problem.signal_type()) ? 5 : 2.5;
  return {.operations = per_stage * stages * static_cast<double>(element_count(problem.shape)),
          .bytes = bytes_of(problem.shape, problem.signal_type()) +
                   bytes_of(problem.spectrum_shape, problem.spectrum_type()),
          .is_f64 = problem.precision == fft::Precision::f64};
}

Workload filtering_workload(const Shape& shape, Index block, bool is_complex, fft::Precision precision) {
  const bool is_f64 = precision == fft::Precision::f64;
  const double numbers = static_cast<double>(element_count(shape)) * (is_complex ? 2 : 1);
  return {.operations = 5 * numbers * std::log2(static_cast<double>(block) + 1),
          .bytes = 2 * numbers * (is_f64 ? 8 : 4),
          .is_f64 = is_f64};
}

}  // namespace argand::cli
