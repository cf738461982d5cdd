#include "cli/fft/problem_options.hpp"

#include <algorithm>
#include <cmath>

namespace argand::cli {
namespace {

/// The value of an option that names an enumerator; the first by default.
template <class Enum>
Enum chosen(const Arguments& arguments, std::string_view option, Enum last) {
  std::vector<std::string_view> names;
  for (int value = 0; value <= static_cast<int>(last); ++value)
    names.emplace_back(name_of(static_cast<Enum>(value)));
  return static_cast<Enum>(arguments.choice(option, names).value_or(0));
}

double bytes_of(const Shape& shape, device::ElementType type) {
  return static_cast<double>(element_count(shape) * device::element_bytes(type));
}

}  // namespace

Option kind_option() { return {"--kind", "KIND", "complex (default), real, dct1 to dct4, or dst1 to dst4"}; }

fft::Kind chosen_kind(const Arguments& arguments) { return chosen(arguments, "--kind", fft::Kind::dst4); }

fft::Norm chosen_norm(const Arguments& arguments) { return chosen(arguments, "--norm", fft::Norm::forward); }

Request request_for_shape(const Arguments& arguments, const Shape& shape) {
  if (std::ranges::any_of(shape, [](Index length) { return length < 1; }))
    wrong_usage("the lengths in --shape must be 1 or more, not {}", to_string(shape));
  return {.options = {.shape = shape,
                      .axes = fft::resolve_axes(arguments.integers("--axes").value_or(Axes{}), shape),
                      .kind = chosen_kind(arguments),
                      .norm = chosen_norm(arguments)},
          .inverse = arguments.has("--inverse")};
}

Workload workload_of(const fft::Problem& problem) {
  double stages = 0;
  for (const Index axis : problem.axes) stages += std::log2(static_cast<double>(problem.shape[axis]));
  const double per_stage = problem.kind == fft::Kind::complex ? 5 : 2.5;
  return {.operations = per_stage * stages * static_cast<double>(element_count(problem.shape)),
          .bytes = bytes_of(problem.shape, problem.signal_type()) +
                   bytes_of(problem.spectrum_shape, problem.spectrum_type()),
          .is_f64 = problem.precision == fft::Precision::f64};
}

Workload filtering_workload(const Shape& shape, Index block, bool is_complex, bool is_f64) {
  const double numbers = static_cast<double>(element_count(shape)) * (is_complex ? 2 : 1);
  return {.operations = 5 * numbers * std::log2(static_cast<double>(block) + 1),
          .bytes = 2 * numbers * (is_f64 ? 8 : 4),
          .is_f64 = is_f64};
}

}  // namespace argand::cli
