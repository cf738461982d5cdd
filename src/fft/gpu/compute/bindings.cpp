#include "fft/gpu/compute/bindings.hpp"

#include <numeric>

namespace argand::fft::compute {
namespace {

using algebra::Complex;
using kernel::Integer;

Integer first_element(const BoundArray& array, const PartPlace& place) {
  return place.slice * array.slice_stride + place.inner + array.skipped;
}

}  // namespace

algebra::Source BoundArray::source_of(const PartPlace& place) const {
  const Integer first = first_element(*this, place);
  const algebra::Getter load = [=, this](const Integer& n) { return memory[first + n * stride]; };
  if (in_pairs) return {.length = length, .load = {}, .load_pair = load};
  return {length, load,
          [=, this](const Integer& n) { return memory.load_if(n < length, first + n * stride); }};
}

algebra::Sink BoundArray::sink_of(const PartPlace& place) const {
  const Integer first = first_element(*this, place);
  const auto store = [=, this](const Integer& k, const Complex& value) {
    memory.store(first + k * stride, value);
  };
  if (in_pairs) return {.store = {}, .store_pair = store};
  return {[=](const Integer& k, const Complex& value, const algebra::Getter&) { store(k, value); }};
}

kernel::Memory<double> Bindings::table(const char* name, int slot, Index size) {
  inputs_.push_back(slot);
  offsets_.push_back(0);
  return builder_.input<double>({name, true, size, hardware_.storage, true});
}

BoundArray Bindings::array(const Request& request) {
  const SlotArray& array = request.array;
  const Index length = array.shape[request.axis];
  const Index stride = row_major_strides(array.shape)[request.axis];
  const bool in_pairs = request.wants_pairs && stride == 1;
  const Index slice_stride = length * stride / (in_pairs ? 2 : 1);

  kernel::Binding binding{request.name, array.is_complex || in_pairs, 0, array.storage};
  const Index alignment = std::lcm(hardware_.limits.compute->offset_alignment, binding.element_bytes());
  const Index start = request.first_slice * slice_stride * binding.element_bytes();
  const Index skipped = start % alignment / binding.element_bytes();
  binding.size = skipped + request.slices * slice_stride;

  const bool is_output = request.space == kernel::Space::output;
  (is_output ? outputs_ : inputs_).push_back(array.slot);
  offsets_.push_back(start - start % alignment);
  return {is_output ? builder_.output<double>(binding) : builder_.input<double>(binding),
          in_pairs,
          length,
          stride,
          slice_stride,
          skipped};
}

}  // namespace argand::fft::compute
