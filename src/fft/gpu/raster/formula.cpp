#include "fft/gpu/raster/formula.hpp"

#include <algorithm>

#include "kernel/rewrite.hpp"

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

kernel::Binding binding_of(const Shape& shape, Numbers numbers, const kernel::StorageType* storage) {
  return {"", numbers == Numbers::complex, element_count(shape), storage};
}

}  // namespace

Formula contents_of(Texture texture) {
  const auto shared = std::make_shared<const Texture>(std::move(texture));
  return {shared->shape, shared->numbers,
          [shared](Fragment& fragment, const Place& place) { return fragment.read(shared, place); }};
}

Formula contents_of(const algebra::Table& table, const Shape& shape) {
  return contents_of({.shape = shape, .numbers = Numbers::complex, .name = table.name, .fill = table.fill});
}

Formula draw(const Formula& formula) {
  return contents_of(
      {.shape = formula.shape, .numbers = formula.numbers, .drawn = std::make_shared<Formula>(formula)});
}

Fragment::Fragment(const Formula& formula, const kernel::StorageType* storage)
    : builder_(formula.steps.empty() ? "copy" : formula.steps) {
  const Complex value = formula.at(*this, place_of(builder_.position(), formula.shape));
  // The value is f32 once the kernel is narrowed, so it needs no conversion.
  const kernel::Element result{kernel::Real(value.real.term()), kernel::Real(value.imag.term())};
  kernel_ = in_single_precision(builder_.finish(binding_of(formula.shape, formula.numbers, storage), result));
}

Complex Fragment::entry(const algebra::Table& table, const kernel::Integer& index) {
  return contents_of(table, {table.size}).at(*this, {index});
}

Complex Fragment::read(const std::shared_ptr<const Texture>& texture, const Place& place) {
  const auto is_it = [&](const std::shared_ptr<const Texture>& source) {
    return texture->fill ? source->name == texture->name : source == texture;
  };
  const auto number = std::ranges::find_if(sources_, is_it) - sources_.begin();
  if (number == std::ssize(sources_)) {
    sources_.push_back(texture);
    inputs_.push_back(builder_.input<double>(binding_of(texture->shape, texture->numbers, texture->storage)));
  }
  ++reads_;
  return inputs_[number][index_of(place, texture->shape)];
}

}  // namespace argand::fft::raster
