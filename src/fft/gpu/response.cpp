#include "fft/gpu/response.hpp"

#include <fmt/core.h>

#include "base/layout.hpp"
#include "fft/factors.hpp"
#include "fft/gpu/algebra/right_angle.hpp"
#include "fft/gpu/algebra/scaling.hpp"
#include "fft/gpu/algebra/steps.hpp"

namespace argand::fft {
namespace {

using algebra::Integer;
using algebra::Values;

/// Element i of each line along the axis, times the weight, is added to element `place` of the new line.
using Scatter = std::function<void(Index i, Index place, std::complex<double> weight)>;

void rearrange(Values& values, Shape& shape, Index axis, Index length,
               const std::function<void(const Scatter&)>& rule) {
  const Index count = shape[axis];
  const Index inner = row_major_strides(shape)[axis];
  const Index outer = std::ssize(values) / (count * inner);
  shape[axis] = length;
  Values moved(element_count(shape));
  rule([&](Index i, Index place, std::complex<double> weight) {
    for (Index slice = 0; slice < outer; ++slice) {
      for (Index line = 0; line < inner; ++line) {
        const std::complex<double> value = values[(slice * count + i) * inner + line];
        moved[(slice * length + place) * inner + line] += weight == 1.0 ? value : weight * value;
      }
    }
  });
  values = std::move(moved);
}

std::complex<double> weight_of_tap(const ConvolutionProblem& problem, const ResponseLayout& layout,
                                   Index axis, Index tap) {
  if (axis != layout.folded_axis) return 1;
  return algebra::right_angle_weight(layout.period[axis], problem.delay_of_tap(axis, tap));
}

/// Taps are placed modulo this. Those of a kernel that is longer wrap round, and are added.
Index cycle_of(const ConvolutionProblem& problem, const ResponseLayout& layout, Index axis) {
  return axis == layout.doubled_axis ? problem.period[axis] : layout.period[axis];
}

algebra::Steps placing_steps(const ConvolutionProblem& problem, const ResponseLayout& layout, Index axis) {
  using algebra::Context;
  using algebra::Source;
  const Index taps = problem.kernel_shape[axis];
  const Index period = layout.period[axis];
  const Index cycle = cycle_of(problem, layout, axis);
  algebra::Steps steps;
  if (axis == layout.folded_axis) {
    steps.push_back(algebra::times("", algebra::Table{"weights of the taps", taps, [=] {
                                                        Values weights;
                                                        for (Index tap = 0; tap < taps; ++tap)
                                                          weights.push_back(
                                                              weight_of_tap(problem, layout, axis, tap));
                                                        return weights;
                                                      }}));
  }
  if (problem.correlate) steps.push_back(algebra::reversed(taps));
  const Index first = problem.first_result[axis] % cycle;
  const auto place = [=](Context&, const Source& x, const Integer& n) {
    // The second copy ends with the period, and its first element is left out.
    const Integer tap = (select(n < cycle, n, max(n - (period - cycle), Integer(0))) + first) % cycle;
    algebra::Complex sum;
    for (Index start = 0; start < taps; start += cycle) sum = sum + x.padded(tap + start);
    return select(n < cycle || n > period - cycle, sum, {});
  };
  steps.push_back(algebra::gathered("place the taps", period, algebra::Numbers::complex, place));
  return steps;
}

algebra::Steps arranging_steps(const ResponseLayout& layout, Index axis) {
  algebra::Steps steps{algebra::scaled_by(1 / static_cast<double>(layout.period[axis]))};
  if (layout.shape[axis] < layout.period[axis]) steps.push_back(algebra::cropped(layout.shape[axis]));
  if (axis != layout.reordered_axis) return steps;
  const std::vector<Index> backwards(layout.digits.rbegin(), layout.digits.rend());
  return steps + algebra::Steps{algebra::permuted(
                     "", [digits = layout.digits](const Integer& k) { return reverse_digits(k, digits); },
                     [=](const Integer& n) { return reverse_digits(n, backwards); })};
}

}  // namespace

ResponseLayout plain_layout(const ConvolutionProblem& problem, const Shape& period) {
  ResponseLayout layout{period, problem.kernel_shape};
  for (const Index axis : problem.axes) layout.shape[axis] = period[axis];
  return layout;
}

Values response_of(const ConvolutionProblem& problem, const ResponseLayout& layout, Values taps) {
  Shape shape = problem.kernel_shape;
  for (std::complex<double>& tap : taps) tap = problem.correlate ? std::conj(tap) : tap;
  for (const Index axis : problem.axes) {
    const Index period = layout.period[axis];
    const Index cycle = cycle_of(problem, layout, axis);
    rearrange(taps, shape, axis, period, [&](const Scatter& scatter) {
      for (Index tap = 0; tap < problem.kernel_shape[axis]; ++tap) {
        const Index place = problem.place_of_tap(axis, tap) % cycle;
        scatter(tap, place, weight_of_tap(problem, layout, axis, tap));
        if (axis == layout.doubled_axis && place > 0) scatter(tap, period - cycle + place, 1);
      }
    });
  }
  Plan<double>(Device::open("cpu"), {.shape = shape, .axes = problem.axes, .norm = Norm::forward})
      .forward(taps, taps);
  for (const Index axis : problem.axes) {
    const bool is_reordered = axis == layout.reordered_axis && layout.digits.size() > 1;
    if (!is_reordered && layout.shape[axis] == shape[axis]) continue;
    rearrange(taps, shape, axis, layout.shape[axis], [&](const Scatter& scatter) {
      for (Index k = 0; k < layout.shape[axis]; ++k)
        scatter(k, is_reordered ? reverse_digits(k, layout.digits) : k, 1);
    });
  }
  return taps;
}

Recipe response_recipe(const ConvolutionProblem& problem, const ResponseLayout& layout,
                       const device::Limits& limits) {
  const Precision precision = device::is_f64(problem.type) ? Precision::f64 : Precision::f32;
  Recipe recipe{{argument("kernel", problem.type, problem.kernel_shape, precision, limits),
                 argument(response_table, element_type(precision, true), layout.shape, precision, limits)},
                problem.kernel_shape,
                row_major_strides(problem.kernel_shape),
                {},
                algebra::Numbers::complex};
  for (Index axis = std::ssize(layout.shape) - 1; axis >= 0; --axis) {
    if (std::ranges::count(problem.axes, axis) == 0) continue;
    const bool conjugates = problem.correlate && recipe.legs.empty();
    const algebra::Steps start = conjugates ? algebra::Steps{algebra::conjugated()} : algebra::Steps{};
    recipe.legs.push_back({axis,
                           {.way_in = start + placing_steps(problem, layout, axis),
                            .length = layout.period[axis],
                            .way_out = arranging_steps(layout, axis),
                            .loads_much = true}});
  }
  return recipe;
}

}  // namespace argand::fft
