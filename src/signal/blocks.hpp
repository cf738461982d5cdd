// Sources and sinks, a block of rows at a time. An array in memory is used where it lies.
#pragma once

#include <algorithm>
#include <cstring>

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

inline Shape with_rows(Shape shape, Index rows) {
  shape[0] = rows;
  return shape;
}

template <class T>
View<T> rows_of(const View<T>& array, Index first, Index count) {
  return {array.data() + first * array.strides()[0], with_rows(array.shape(), count), array.strides()};
}

template <class T>
Footprint footprint_of(const View<T>& array) {
  return {array.data(), array.shape(), array.strides(), sizeof(T)};
}

/// Throws `Error` unless the result has that shape, and can be written without changing the input.
template <class In, class Out>
void check_streams(const Source<In>& input, const Sink<Out>& result, const Shape& expected) {
  if (result.shape() != expected) {
    fail(ErrorCode::invalid_argument, "the result needs the shape {}, not {}", to_string(expected),
         to_string(result.shape()));
  }
  const auto is_absent = [](const auto& stream) {
    return element_count(stream.shape()) > 0 && (whole(stream) ? !whole(stream)->data() : !transfer(stream));
  };
  if (is_absent(input) || is_absent(result)) fail(ErrorCode::invalid_argument, "an array is null");
  if (!whole(result)) return;
  if (overlaps_itself(result.shape(), whole(result)->strides()) ||
      (whole(input) && overlap(footprint_of(*whole(input)), footprint_of(*whole(result))))) {
    fail(ErrorCode::invalid_argument, "the result overlaps itself or the input");
  }
}

template <class T>
class BlockReader {
 public:
  BlockReader(const Source<T>& source, Index most_rows)
      : source_(source), row_(element_count(with_rows(source.shape(), 1))) {
    if (!whole(source)) buffer_ = AlignedArray<T>(std::min(most_rows, source.shape()[0]) * row_);
  }

  /// Valid until the next call. Rows that the last block had too are not read again.
  View<const T> read(Index first, Index count) {
    if (whole(source_)) return rows_of(*whole(source_), first, count);
    if (count == 0) return {buffer_.data(), with_rows(source_.shape(), 0)};
    if (first < first_ || first + count > end_) {
      const Index kept = first >= first_ ? std::max<Index>(end_ - first, 0) : 0;
      if (kept > 0) std::memmove(buffer_.data(), &buffer_[(first - first_) * row_], kept * row_ * sizeof(T));
      transfer(source_)(first + kept, {&buffer_[kept * row_], with_rows(source_.shape(), count - kept)});
      first_ = first;
      end_ = first + count;
    }
    return {&buffer_[(first - first_) * row_], with_rows(source_.shape(), count)};
  }

 private:
  const Source<T>& source_;
  Index row_;
  AlignedArray<T> buffer_;
  /// The rows that the buffer holds.
  Index first_ = 0;
  Index end_ = 0;
};

/// Calls `fill(first, block)` for each block of up to `most_rows`, and hands the block on.
template <class T, class Fill>
void fill_in_blocks(const Sink<T>& sink, Index most_rows, const Fill& fill) {
  const Index rows = sink.shape()[0];
  AlignedArray<T> buffer(whole(sink) ? 0 : element_count(with_rows(sink.shape(), std::min(most_rows, rows))));
  for (Index first = 0; first < rows; first += most_rows) {
    const Index count = std::min(most_rows, rows - first);
    const View<T> block = whole(sink) ? rows_of(*whole(sink), first, count)
                                      : View<T>(buffer.data(), with_rows(sink.shape(), count));
    fill(first, block);
    if (!whole(sink)) transfer(sink)(first, block);
  }
}

}  // namespace argand::signal
