#include "fft/gpu/compute/plan.hpp"

#include "fft/gpu/algebra/kinds.hpp"
#include "fft/gpu/algebra/scaling.hpp"
#include "fft/gpu/compute/pipeline.hpp"

namespace argand::fft::compute {
namespace {

/// A real transform starts with the axis that it halves, and its inverse ends with it.
std::vector<Index> order_of_axes(const Problem& problem, Direction direction) {
  std::vector<Index> axes(problem.axes.begin(), problem.axes.end() - 1);
  axes.insert(direction == Direction::forward ? axes.begin() : axes.end(), problem.axes.back());
  std::erase_if(
      axes, [&](Index axis) { return algebra::reduction_of(problem, direction, axis).changes_nothing(); });
  if (axes.empty()) axes.push_back(problem.axes.back());
  return axes;
}

/// Where the data waits for the next axis: in the output, if that holds it without loss.
SlotArray place_between_axes(Pipeline& pipeline, const SlotArray& source, Index axis) {
  const SlotArray output = pipeline.output();
  Shape shape = source.shape;
  shape[axis] = output.shape[axis];
  const bool is_complex = source.is_complex || output.is_complex;
  const bool output_holds_it = output.shape == shape && output.is_complex == is_complex &&
                               output.storage == pipeline.hardware().storage;
  return output_holds_it ? output : pipeline.scratch("spectrum", shape, is_complex);
}

}  // namespace

device::Program plan(const Problem& problem, Direction direction, const device::Limits& limits) {
  Pipeline pipeline(arguments_of(problem, direction, limits), limits);
  const std::vector<Index> axes = order_of_axes(problem, direction);
  SlotArray source = pipeline.input();
  for (const Index axis : axes) {
    algebra::Reduction reduction = algebra::reduction_of(problem, direction, axis);
    if (axis == axes.front()) reduction = reduction.between(algebra::loading_steps(problem, direction), {});
    if (axis == axes.back()) reduction = reduction.between({}, algebra::storing_steps(problem));
    const SlotArray target =
        axis == axes.back() ? pipeline.output() : place_between_axes(pipeline, source, axis);
    pipeline.add_transform({axis, source, target, reduction});
    source = target;
  }
  device::Program program = std::move(pipeline).finish();
  program.parameters = {algebra::sign_parameter, algebra::scale_parameter};
  return program;
}

}  // namespace argand::fft::compute
