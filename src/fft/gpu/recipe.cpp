#include "fft/gpu/recipe.hpp"

#include "fft/gpu/algebra/kinds.hpp"
#include "fft/gpu/algebra/scaling.hpp"
#include "fft/gpu/algebra/steps.hpp"

namespace argand::fft {
namespace {

/// Each axis is padded just before its transform and cropped just after, so no line of zeros is transformed,
/// nor any that is dropped.
algebra::Reduction padded_and_cropped(const FusedProblem& problem, Index axis) {
  const Index source = problem.source_shape()[axis];
  const Index result = problem.result_shape()[axis];
  const Index first = problem.storing.first[axis];
  const Index kept = problem.storing.shape[axis];
  algebra::Steps before;
  algebra::Steps after;
  if (problem.loading.shape[axis] < source) before.push_back(algebra::padded(source));
  const bool wraps = first + kept > result;
  if (wraps) after.push_back(algebra::rotated(result, first));
  if (kept < result) after.push_back(algebra::cropped(kept, wraps ? 0 : first));
  return algebra::reduction_of(problem.transform, problem.direction, axis).between(before, after);
}

}  // namespace

device::Slot argument(std::string name, device::ElementType type, const Shape& shape, Precision precision,
                      const device::Limits& limits) {
  const device::ElementType held = held_type(limits, type);
  const device::ElementType computed = element_type(precision, device::is_complex(type));
  check_array(limits, computed, {1});
  check_array(limits, held, shape);
  return {device::Slot::Role::argument, std::move(name), computed, shape, {}, &device::storage_of(held)};
}

Recipe recipe_of(const FusedProblem& problem, const device::Limits& limits) {
  const Problem& transform = problem.transform;
  const Loading& loading = problem.loading;
  std::vector<Leg> legs;
  for (const Index axis : problem.order_of_axes()) legs.push_back({axis, padded_and_cropped(problem, axis)});
  const Leg first = legs.front();
  std::erase_if(legs, [](const Leg& leg) { return leg.reduction.changes_nothing(); });
  if (legs.empty()) legs.push_back(first);
  legs.front().reduction =
      legs.front().reduction.between(algebra::loading_steps(transform, problem.direction), {});
  legs.back().reduction = legs.back().reduction.between({}, algebra::storing_steps(transform));
  return {.arguments = {argument("input", loading.type, loading.input_shape, transform.precision, limits),
                        argument("output", problem.storing.type, problem.storing.shape, transform.precision,
                                 limits)},
          .shape = loading.shape,
          .strides = loading.strides,
          .legs = std::move(legs),
          .numbers = device::is_complex(transform.spectrum_type()) ? algebra::Numbers::complex
                                                                   : algebra::Numbers::real,
          .entry = algebra::entry_of(problem),
          .exit = algebra::exit_of(problem),
          .parameters = {algebra::sign_parameter, algebra::scale_parameter}};
}

}  // namespace argand::fft
