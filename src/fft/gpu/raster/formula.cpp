#include "fft/gpu/raster/formula.hpp"

#include <algorithm>

namespace argand::fft::raster {
namespace {

Place place_of(kernel::Integer index, const Shape& shape) {
  Place place(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 1; index = index / shape[axis])
    place[axis] = index % shape[axis];
  place[0] = shape[0] > 1 ? index : 0;
  return place;
}

kernel::Integer index_of(const Place& place, const Shape& shape) {
  const Strides strides = row_major_strides(shape);
  kernel::Integer index = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) index = index + place[axis] * strides[axis];
  return index;
}

kernel::Binding binding_of(const Shape& shape, Numbers numbers) {
  return {"", numbers == Numbers::complex, element_count(shape)};
}

}  // namespace

Formula contents_of(Texture texture) {
  const auto shared = std::make_shared<const Texture>(std::move(texture));
  return {shared->shape, shared->numbers,
          [shared](Fragment& fragment, const Place& place) { return fragment.read(shared, place); }};
}

Formula draw(const Formula& formula) {
  return contents_of(
      {.shape = formula.shape, .numbers = formula.numbers, .drawn = std::make_shared<Formula>(formula)});
}

Fragment::Fragment(const Formula& formula) : builder_(formula.steps.empty() ? "copy" : formula.steps) {
  const Complex value = formula.at(*this, place_of(builder_.position(), formula.shape));
  kernel_ =
      builder_.finish(binding_of(formula.shape, formula.numbers), kernel::Element{value.real, value.imag});
}

Complex Fragment::read(const std::shared_ptr<const Texture>& texture, const Place& place) {
  const auto number = std::find(sources_.begin(), sources_.end(), texture) - sources_.begin();
  if (number == std::ssize(sources_)) {
    sources_.push_back(texture);
    inputs_.push_back(builder_.input(binding_of(texture->shape, texture->numbers)));
  }
  ++reads_;
  return inputs_[number][index_of(place, texture->shape)];
}

}  // namespace argand::fft::raster
