// FFTW's three ways to describe arrays, as shapes and strides.
#pragma once

#include <cstddef>
#include <vector>

#include "argand/error.hpp"
#include "zip.hpp"

namespace argand::fftw3 {

using bindings::Index;

/// With the layout of `fftw_iodim` or `fftw_iodim64`.
template <class Integer>
struct Dimension {
  Integer length;
  Integer input_stride;
  Integer output_stride;
};

/// A transform as the guru interface gives it.
struct Dimensions {
  std::vector<Dimension<Index>> transformed;
  std::vector<Dimension<Index>> batch;
};

template <class Integer>
std::vector<Dimension<Index>> widen(int rank, const Dimension<Integer>* dimensions) {
  if (rank < 0) throw Error(ErrorCode::invalid_argument, "the rank is negative");
  std::vector<Dimension<Index>> wide;
  for (const auto& [length, input_stride, output_stride] : std::span(dimensions, rank))
    wide.push_back({length, input_stride, output_stride});
  return wide;
}

/// How long the last axis of an array is, when the caller does not say.
enum class Row {
  whole,   ///< n.
  halved,  ///< n/2+1 bins.
  padded,  ///< Real numbers with room for those bins.
};

/// One array as the advanced interface gives it. The defaults are the basic interface.
struct Embedding {
  const int* lengths = nullptr;
  int stride = 1;
  int distance = 0;
  Row row = Row::whole;
};

Dimensions embed(int rank, const int* lengths, int count, const Embedding& input, const Embedding& output);

/// The axes in the order of the output's strides, so that a dense array in any order is row-major.
struct Geometry {
  /// A transform of rank 0 becomes one of length 1.
  explicit Geometry(const Dimensions& dimensions);

  Shape shape;
  /// Where each transformed dimension went.
  Axes axes;
  Strides input_strides;
  Strides output_strides;
};

/// Where the elements of one array lie.
class Layout {
 public:
  Layout(const Shape& shape, const Strides& strides, std::size_t element_bytes);

  template <class T>
  [[nodiscard]] View<T> view(T* data) const {
    return {data, shape_, strides_};
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] bool is_row_major() const { return is_row_major_; }

  /// Each stride steps over all the smaller axes, which is how the library knows that no elements coincide.
  [[nodiscard]] bool is_nested() const { return is_nested_; }

  /// Whether the two arrays reach into each other without being the same elements.
  [[nodiscard]] bool clashes(const void* data, const Layout& other, const void* other_data) const;

 private:
  Shape shape_;
  Strides strides_;
  std::size_t element_bytes_;
  Index count_;
  Index lowest_byte_ = 0;
  Index end_byte_;
  bool is_row_major_ = true;
  bool is_nested_ = true;
};

}  // namespace argand::fftw3
