#include "fft/gpu/raster/formula.hpp"

#include <algorithm>

#include "kernel/rewrite.hpp"

namespace argand::fft::raster {
namespace {

kernel::Binding binding_of(const Shape& shape, Numbers numbers, const kernel::StorageType* storage) {
  return {"", numbers == Numbers::complex, element_count(shape), storage};
}

}  // namespace

Formula contents_of(Texture texture) {
  const Shape shape = texture.shape;
  return frames_of(std::move(texture), shape, row_major_strides(shape));
}

Formula frames_of(Texture texture, const Shape& shape, const Strides& strides) {
  const auto shared = std::make_shared<const Texture>(std::move(texture));
  return {shape, shared->numbers, [shared, strides](Fragment& fragment, const Place& place) {
            return fragment.read(shared, algebra::index_at(place, strides));
          }};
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
  const Complex value = formula.at(*this, algebra::place_of(builder_.position(), formula.shape));
  // The value is f32 once the kernel is narrowed, so it needs no conversion.
  const kernel::Element result{kernel::Real(value.real.term()), kernel::Real(value.imag.term())};
  kernel_ = in_single_precision(builder_.finish(binding_of(formula.shape, formula.numbers, storage), result));
}

Complex Fragment::entry(const algebra::Table& table, const kernel::Integer& index) {
  return contents_of(table, {table.size}).at(*this, {index});
}

Complex Fragment::read(const std::shared_ptr<const Texture>& texture, const kernel::Integer& index) {
  const auto is_it = [&](const std::shared_ptr<const Texture>& source) {
    return texture->name.empty() ? source == texture : source->name == texture->name;
  };
  const auto number = std::ranges::find_if(sources_, is_it) - sources_.begin();
  if (number == std::ssize(sources_)) {
    sources_.push_back(texture);
    inputs_.push_back(builder_.input<double>(binding_of(texture->shape, texture->numbers, texture->storage)));
  }
  ++reads_;
  return inputs_[number][index];
}

}  // namespace argand::fft::raster
