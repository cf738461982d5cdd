#include "geometry.hpp"

#include <cstdlib>
#include <numeric>

namespace argand::fftw3 {
namespace {

/// No real array reaches further, and sums over all axes stay within 64 bits.
constexpr Index longest_reach = Index{1} << 53;

Index checked_product(Index a, Index b) {
  Index product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product > longest_reach || product < -longest_reach)
    throw Error(ErrorCode::invalid_argument, "the array is larger than any memory");
  return product;
}

Index embedded_length(const Embedding& array, const int* lengths, int axis, bool is_last) {
  if (array.lengths != nullptr) return array.lengths[axis];
  if (!is_last) return lengths[axis];
  const Index bins = Index{lengths[axis]} / 2 + 1;
  switch (array.row) {
    case Row::halved:
      return bins;
    case Row::padded:
      return 2 * bins;
    case Row::whole:
      break;
  }
  return lengths[axis];
}

/// The numbers of `count` axes, from the largest stride to the smallest.
template <class StrideOf>
std::vector<std::size_t> by_stride(std::size_t count, const StrideOf& stride_of) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t axis) { return std::pair(-std::abs(stride_of(axis)), axis); });
  return order;
}

}  // namespace

Dimensions embed(int rank, const int* lengths, int count, const Embedding& input, const Embedding& output) {
  if (rank < 0) throw Error(ErrorCode::invalid_argument, "the rank is negative");
  Dimensions dimensions{std::vector<Dimension<Index>>(rank), {{count, input.distance, output.distance}}};
  Index input_stride = input.stride;
  Index output_stride = output.stride;
  for (int axis = rank - 1; axis >= 0; --axis) {
    dimensions.transformed[axis] = {lengths[axis], input_stride, output_stride};
    if (axis == 0) break;
    input_stride = checked_product(input_stride, embedded_length(input, lengths, axis, axis == rank - 1));
    output_stride = checked_product(output_stride, embedded_length(output, lengths, axis, axis == rank - 1));
  }
  return dimensions;
}

Geometry::Geometry(const Dimensions& dimensions) {
  std::vector<Dimension<Index>> all = dimensions.transformed;
  if (all.empty()) all.push_back({1, 1, 1});
  const std::size_t rank = all.size();
  for (const Dimension<Index>& dimension : dimensions.batch) {
    if (dimension.length != 1) all.push_back(dimension);
  }
  const auto order = by_stride(all.size(), [&](std::size_t axis) { return all[axis].output_stride; });
  for (const std::size_t axis : order) {
    shape.push_back(all[axis].length);
    input_strides.push_back(all[axis].input_stride);
    output_strides.push_back(all[axis].output_stride);
  }
  for (std::size_t axis = 0; axis < rank; ++axis)
    axes.push_back(std::find(order.begin(), order.end(), axis) - order.begin());
}

Layout::Layout(const Shape& shape, const Strides& strides, std::size_t element_bytes)
    : shape_(shape),
      strides_(strides),
      element_bytes_(element_bytes),
      count_(element_count(shape)),
      end_byte_(static_cast<Index>(element_bytes)) {
  if (count_ == 0) return;
  Index dense_stride = 1;
  for (std::size_t axis = shape.size(); axis-- > 0; dense_stride *= shape[axis]) {
    if (shape[axis] == 1) strides_[axis] = 0;
    is_row_major_ &= shape[axis] == 1 || strides[axis] == dense_stride;
    const Index reach = checked_product(shape[axis] - 1, strides[axis]) * static_cast<Index>(element_bytes);
    (reach < 0 ? lowest_byte_ : end_byte_) += reach;
  }
  auto order = by_stride(shape.size(), [&](std::size_t axis) { return strides_[axis]; });
  std::reverse(order.begin(), order.end());
  Index covered = 1;
  for (const std::size_t axis : order) {
    is_nested_ &= shape[axis] == 1 || std::abs(strides_[axis]) >= covered;
    covered += (shape[axis] - 1) * std::abs(strides_[axis]);
  }
}

bool Layout::clashes(const void* data, const Layout& other, const void* other_data) const {
  const Index apart = reinterpret_cast<std::intptr_t>(other_data) - reinterpret_cast<std::intptr_t>(data);
  if (apart + other.lowest_byte_ >= end_byte_ || apart + other.end_byte_ <= lowest_byte_) return false;
  return apart != 0 || element_bytes_ != other.element_bytes_ || strides_ != other.strides_;
}

}  // namespace argand::fftw3
