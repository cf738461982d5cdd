#include "fft/gpu/raster/plan.hpp"

#include <algorithm>

#include "base/layout.hpp"
#include "fft/gpu/algebra/kinds.hpp"
#include "fft/gpu/algebra/real.hpp"
#include "fft/gpu/algebra/scaling.hpp"
#include "fft/gpu/raster/record.hpp"
#include "fft/gpu/raster/transform.hpp"

namespace argand::fft::raster {
namespace {

using algebra::Reduction;
using algebra::Steps;
using device::Limits;

Formula along(const Formula& array, Index axis, const Reduction& reduction, const Limits& limits) {
  return Lines(array, axis, limits)
      .in_groups([&](const Lines& lines) { return transformed(lines, reduction); })
      .array();
}

Formula after(const Formula& array, Index axis, const Steps& steps, const Limits& limits) {
  return Lines(array, axis, limits).then(steps).array();
}

Formula filtered(const Formula& spectrum, const Response& response) {
  Shape kept = response.shape;
  for (std::size_t axis = 0; axis < kept.size(); ++axis)
    kept[axis] = std::min(kept[axis], spectrum.shape[axis]);
  const auto fill = [&response, kept] {
    algebra::Values bins(element_count(kept));
    copy_strided(kept, sizeof bins[0], response.bins.data(), row_major_strides(response.shape), bins.data(),
                 row_major_strides(kept));
    return bins;
  };
  const Formula gains = contents_of({"response", element_count(kept), fill}, kept);

  Formula result = spectrum;
  result.steps += result.steps.empty() ? "multiply" : ", multiply";
  result.at = [=](Fragment& fragment, const Place& place) {
    Place bin = place;
    for (std::size_t axis = 0; axis < bin.size(); ++axis) {
      if (kept[axis] == 1) bin[axis] = 0;
    }
    return spectrum.at(fragment, place) * gains.at(fragment, bin);
  };
  return result;
}

}  // namespace

device::Program plan(const Problem& problem, Direction direction, const Limits& limits) {
  const Arguments arguments = arguments_of(problem, direction, limits);
  // A real transform starts with the axis that it halves, and its inverse ends with it.
  std::vector<Index> axes(problem.axes.begin(), problem.axes.end());
  if (device::is_complex(arguments.output.type)) std::ranges::reverse(axes);

  Formula array =
      after(contents_of(arguments.input), axes.front(), algebra::loading_steps(problem, direction), limits);
  for (const Index axis : axes)
    array = along(array, axis, algebra::reduction_of(problem, direction, axis), limits);
  array = after(array, axes.back(), algebra::storing_steps(problem), limits);

  device::Program program = record(arguments, array, limits);
  program.parameters = {algebra::sign_parameter, algebra::scale_parameter};
  return program;
}

/// Each axis is padded just before its transform, and cropped just after its inverse.
device::Program plan(const ConvolutionProblem& problem, const Response& response, const Limits& limits) {
  const Arguments arguments = arguments_of(problem, limits);
  std::vector<Index> axes(problem.axes.begin(), problem.axes.end());
  std::ranges::sort(axes);
  const bool is_complex = device::is_complex(problem.type);
  const Index halved_axis = is_complex ? -1 : axes.back();  // Its period was chosen for a real transform.

  Formula array = contents_of(arguments.input);
  for (std::size_t number = axes.size(); number-- > 0;) {
    const Index axis = axes[number];
    const Index period = problem.period[axis];
    const Reduction there = axis == halved_axis ? algebra::real_transform(period) : Reduction{{}, period, {}};
    const Steps padding = period > problem.shape[axis] ? Steps{algebra::padded(period)} : Steps{};
    array = along(array, axis, there.between(padding, {}), limits);
  }
  array = after(filtered(array, response), axes.front(), {algebra::conjugated()}, limits);
  for (const Index axis : axes) {
    const Index period = problem.period[axis];
    const Reduction back =
        axis == halved_axis ? algebra::hermitian_transform(period) : Reduction{{}, period, {}};
    array = along(array, axis, back.between({}, {algebra::cropped(problem.result_shape[axis])}), limits);
  }
  if (is_complex) array = after(array, axes.back(), {algebra::conjugated()}, limits);
  return record(arguments, array, limits);
}

}  // namespace argand::fft::raster
