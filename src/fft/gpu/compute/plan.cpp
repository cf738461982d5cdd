#include "fft/gpu/compute/plan.hpp"

#include "fft/gpu/compute/pipeline.hpp"

namespace argand::fft::compute {
namespace {

/// Where the data waits for the next axis: in the output, if that holds it without loss.
SlotArray place_between_axes(Pipeline& pipeline, const SlotArray& source, Index axis, bool is_complex) {
  const SlotArray output = pipeline.output();
  Shape shape = source.shape;
  shape[axis] = output.shape[axis];
  const bool output_holds_it = output.shape == shape && output.is_complex == is_complex &&
                               output.storage == pipeline.hardware().storage;
  return output_holds_it ? output : pipeline.spectrum_after(source, shape, is_complex);
}

}  // namespace

device::Program plan(const Recipe& recipe, const device::Limits& limits) {
  Pipeline pipeline(recipe.arguments, limits);
  SlotArray source = pipeline.input();
  source.shape = recipe.shape;
  if (recipe.reads_frames()) source.strides = recipe.strides;
  for (const Leg& leg : recipe.legs) {
    const bool is_last = &leg == &recipe.legs.back();
    const SlotArray target =
        is_last ? pipeline.output()
                : place_between_axes(pipeline, source, leg.axis, recipe.numbers == algebra::Numbers::complex);
    pipeline.add_transform({leg.axis, source, target, leg.reduction,
                            &leg == &recipe.legs.front() ? recipe.entry : std::nullopt,
                            is_last ? recipe.exit : std::nullopt});
    source = target;
  }
  return std::move(pipeline).finish();
}

}  // namespace argand::fft::compute
