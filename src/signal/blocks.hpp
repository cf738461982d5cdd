// Sources and sinks, a block of rows at a time. An array in memory is used where it lies.
#pragma once

#include <algorithm>

#include "argand/signal.hpp"
#include "base/error.hpp"
#include "base/layout.hpp"
#include "base/memory.hpp"

/// Applies a macro to each type of sample.
#define ARGAND_FOR_EACH_SAMPLE_TYPE(APPLY) \
  APPLY(float);                            \
  APPLY(double);                           \
  APPLY(std::complex<float>);              \
  APPLY(std::complex<double>)

namespace argand::signal {

struct detail::StreamAccess {
  template <class Element, class Block>
  static const auto& whole(const Stream<Element, Block>& stream) {
    return stream.whole_;
  }
  template <class Element, class Block>
  static const auto& transfer(const Stream<Element, Block>& stream) {
    return stream.transfer_;
  }
};

/// A stream has exactly one of the two: an array in memory, or a function.
const auto& whole(const auto& stream) { return detail::StreamAccess::whole(stream); }
const auto& transfer(const auto& stream) { return detail::StreamAccess::transfer(stream); }

template <class T>
inline constexpr bool is_real = std::is_same_v<T, RealOf<T>>;

/// A product without the standard one's care for infinities, which keeps it from being vectorised.
template <class Real>
std::complex<Real> times(std::complex<Real> a, std::complex<Real> b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

Shape with_rows(Shape shape, Index rows);

template <class T>
View<T> rows_of(const View<T>& array, Index first, Index count) {
  return {array.data() + first * array.strides()[0], with_rows(array.shape(), count), array.strides()};
}

/// The length and stride of an axis of channels, which may be absent.
template <class T>
std::pair<Index, Index> channels_at(const View<T>& array, std::size_t axis) {
  return axis < array.shape().size() ? std::pair(array.shape()[axis], array.strides()[axis])
                                     : std::pair<Index, Index>(1, 0);
}

/// The shape of a series with another number of rows. Throws `Error` unless it is (frames[, channels]), and
/// has samples.
Shape series_with_rows(const Shape& series, Index rows);

/// Throws `Error` unless it is a positive number.
void check_rate(double rate);

/// A length to pad to. Those with many factors of two transform so much faster that a few more points are
/// worth it.
Index round_length(Index least);

/// As `copy_strided`, and quick too where the last axis is a few channels.
void copy_samples(const Shape& shape, std::size_t bytes, const void* source, const Strides& source_strides,
                  void* target, const Strides& target_strides);

template <class From, class To>
void copy_samples(const View<From>& source, const View<To>& target) {
  copy_samples(source.shape(), sizeof(To), source.data(), source.strides(), target.data(), target.strides());
}

/// (frames[, channels]) in memory that has a row of `stride` elements for each channel.
template <class T>
View<T> planar(T* data, const Shape& shape, Index stride) {
  return {data, shape, shape.size() == 1 ? Strides{1} : Strides{1, stride}};
}

template <class T>
Footprint footprint_of(const View<T>& array) {
  return {array.data(), array.shape(), array.strides(), sizeof(T)};
}

/// What the checks need of a stream, whatever its type.
struct StreamOutline {
  template <class Element, class Block>
  StreamOutline(const Stream<Element, Block>& stream)
      : shape(stream.shape()), has_function(transfer(stream)) {
    if (whole(stream)) array.emplace(footprint_of(*whole(stream)));
  }

  const Shape& shape;
  bool has_function;
  std::optional<Footprint> array;
};

/// Throws `Error` if it has neither data nor a function.
void check_present(const StreamOutline& stream);

/// Throws `Error` unless the result has that shape, and can be written without changing the input.
void check_streams(const StreamOutline& input, const StreamOutline& result, const Shape& expected);

template <class T>
class BlockReader {
 public:
  BlockReader(const Source<T>& source, Index most_rows);

  /// Valid until the next call. Rows that the last block had too are not read again.
  View<const T> read(Index first, Index count);

  /// The same for rows that may pass the ends. It gives those that exist.
  View<const T> read_within(Index first, Index count);

  /// Fills the rows of a `target` that has no gaps, in any order of its axes, from row `first` of the
  /// extended signal on.
  void read_extended(Index first, Edge edge, const View<T>& target);

 private:
  const Source<T>& source_;
  Index row_;
  AlignedArray<T> buffer_;
  /// The rows that the buffer holds.
  Index first_ = 0;
  Index end_ = 0;
};

/// Calls `fill(first, block)` for each block of up to `most_rows`, and hands the block on.
template <class T>
void fill_in_blocks(const Sink<T>& sink, Index most_rows, const typename Source<T>::Transfer& fill);

/// Both have one shape.
template <class T>
void copy_stream(const Source<T>& source, const Sink<T>& sink);

}  // namespace argand::signal
