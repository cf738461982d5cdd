#include "fft/gpu/compute/bindings.hpp"

#include <numeric>

namespace argand::fft::compute {
namespace {

using algebra::Complex;
using kernel::Integer;

Integer first_element(const BoundArray& array, const PartPlace& place) {
  return place.slice * array.slice_stride + place.inner + array.skipped;
}

Integer first_of_frame(const BoundArray& array, algebra::Place indices) {
  for (std::size_t axis = 0; axis < indices.size(); ++axis)
    indices[axis] = indices[axis] - array.origin[axis];
  return algebra::index_at(indices, array.strides) + array.skipped;
}

/// The smallest box that holds a range of slices: its first and its last indices.
std::pair<Shape, Shape> box_of(const Bindings::Request& request) {
  const Shape& shape = request.array.shape;
  Shape first = shape;
  Shape last = shape;
  Index per_index = 1;
  for (Index axis = 0; axis < request.axis; ++axis) per_index *= shape[axis];
  bool is_whole = false;
  for (Index axis = 0; axis < std::ssize(shape); ++axis) {
    is_whole = is_whole || axis >= request.axis;
    if (!is_whole) per_index /= shape[axis];
    first[axis] = is_whole ? 0 : request.first_slice / per_index % shape[axis];
    last[axis] =
        is_whole ? shape[axis] - 1 : (request.first_slice + request.slices - 1) / per_index % shape[axis];
    is_whole = is_whole || first[axis] != last[axis];
  }
  return {first, last};
}

/// Whether every line starts on a pair, and has no gaps.
bool has_pairs(const Shape& shape, const Strides& strides, Index axis) {
  for (Index other = 0; other < std::ssize(shape); ++other) {
    if (other != axis && shape[other] > 1 && strides[other] % 2 != 0) return false;
  }
  return strides[axis] == 1;
}

}  // namespace

algebra::Source BoundArray::source_of(const PartPlace& place, const algebra::Place& indices) const {
  const Integer first = strides.empty() ? first_element(*this, place) : first_of_frame(*this, indices);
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
  const Strides strides = array.strides.empty() ? row_major_strides(array.shape) : array.strides;
  const Index stride = strides[request.axis];
  const bool in_pairs = request.wants_pairs && has_pairs(array.shape, strides, request.axis);
  const Index together = in_pairs ? 2 : 1;
  const Index slice_stride = length * stride / together;

  Index first = request.first_slice * slice_stride;
  Index count = request.slices * slice_stride;
  Strides of_frames;
  const auto [origin, last] = box_of(request);
  if (!array.strides.empty()) {
    first = std::inner_product(origin.begin(), origin.end(), strides.begin(), Index{0}) / together;
    count = std::inner_product(last.begin(), last.end(), strides.begin(), Index{0}) / together + 1 - first;
    for (const Index step : strides) of_frames.push_back(step / together);
  }

  kernel::Binding binding{request.name, array.is_complex || in_pairs, 0, array.storage};
  const Index alignment = std::lcm(hardware_.limits.compute->offset_alignment, binding.element_bytes());
  const Index start = first * binding.element_bytes();
  const Index skipped = start % alignment / binding.element_bytes();
  binding.size = skipped + count;

  const bool is_output = request.space == kernel::Space::output;
  (is_output ? outputs_ : inputs_).push_back(array.slot);
  offsets_.push_back(start - start % alignment);
  return {is_output ? builder_.output<double>(binding) : builder_.input<double>(binding),
          in_pairs,
          length,
          stride,
          slice_stride,
          skipped,
          of_frames,
          origin};
}

}  // namespace argand::fft::compute
