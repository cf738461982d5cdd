#include "fft/gpu/raster/plan.hpp"

#include <algorithm>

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

Formula through(const Formula& array, const std::optional<algebra::Edge>& edge) {
  if (!edge) return array;
  Formula result = array;
  result.numbers = edge->numbers;
  result.steps.append(result.steps.empty() ? "" : ", ").append(edge->name);
  result.at = [array, rule = edge->rule](Fragment& fragment, const Place& place) {
    return rule(fragment, place, array.at(fragment, place));
  };
  return result;
}

algebra::Edge times_response(const Shape& shape) {
  const Formula response = contents_of({response_table, element_count(shape), {}}, shape);
  return {"multiply", Numbers::complex, [=](algebra::Context& context, Place place, const Complex& bin) {
            for (std::size_t axis = 0; axis < place.size(); ++axis)
              place[axis] = shape[axis] > 1 ? place[axis] : 0;
            return bin * response.at(static_cast<Fragment&>(context), place);
          }};
}

}  // namespace

device::Program plan(const Recipe& recipe, const Limits& limits) {
  Formula array =
      through(frames_of(texture_of(recipe.arguments.input), recipe.shape, recipe.strides), recipe.entry);
  for (const Leg& leg : recipe.legs) array = along(array, leg.axis, leg.reduction, limits);
  return record(recipe.arguments, through(array, recipe.exit), limits);
}

/// Each axis is padded just before its transform, and cropped just after its inverse.
ConvolutionProgram plan(const ConvolutionProblem& problem, const Arguments& arguments, const Limits& limits) {
  std::vector<Index> axes(problem.axes.begin(), problem.axes.end());
  std::ranges::sort(axes);
  const bool is_complex = device::is_complex(problem.type);
  const Index halved_axis = is_complex ? -1 : axes.back();  // Its period was chosen for a real transform.

  Formula array = contents_of(texture_of(arguments.input));
  for (std::size_t number = axes.size(); number-- > 0;) {
    const Index axis = axes[number];
    const Index period = problem.period[axis];
    const Reduction there = axis == halved_axis ? algebra::real_transform(period) : Reduction{{}, period, {}};
    const Steps padding = period > problem.shape[axis] ? Steps{algebra::padded(period)} : Steps{};
    array = along(array, axis, there.between(padding, {}), limits);
  }
  ResponseLayout layout = plain_layout(problem, problem.period);
  if (!is_complex) layout.shape[halved_axis] = array.shape[halved_axis];
  array = after(through(array, times_response(layout.shape)), axes.front(), {algebra::conjugated()}, limits);
  for (const Index axis : axes) {
    const Index period = problem.period[axis];
    const Reduction back =
        axis == halved_axis ? algebra::hermitian_transform(period) : Reduction{{}, period, {}};
    array = along(array, axis, back.between({}, {algebra::cropped(problem.result_shape[axis])}), limits);
  }
  if (is_complex) array = after(array, axes.back(), {algebra::conjugated()}, limits);
  return {record(arguments, array, limits), layout};
}

}  // namespace argand::fft::raster
