#include "signal/blocks.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "signal/edges.hpp"

namespace argand::signal {

Shape with_rows(Shape shape, Index rows) {
  shape[0] = rows;
  return shape;
}

Shape series_with_rows(const Shape& series, Index rows) {
  if (series.empty() || series.size() > 2 || element_count(series) == 0) {
    fail(ErrorCode::invalid_argument, "a series has the shape (frames) or (frames, channels), not {}",
         to_string(series));
  }
  return with_rows(series, rows);
}

void check_rate(double rate) {
  if (!(rate > 0) || std::isinf(rate))
    fail(ErrorCode::invalid_argument, "the rate must be a positive number, not {}", rate);
}

Index round_length(Index least) {
  const auto unit = static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(least / 8 + 1)));
  return unit * fft::next_fast_size(divide_up(least, unit));
}

void copy_samples(const Shape& shape, std::size_t bytes, const void* source, const Strides& source_strides,
                  void* target, const Strides& target_strides) {
  constexpr Index most_channels = 8;
  const std::size_t last = shape.size() - 1;
  if (shape.size() < 2 || shape[last] > most_channels)
    return copy_strided(shape, bytes, source, source_strides, target, target_strides);
  // Channels that lie side by side in both arrays lengthen the axis before them. Others are copied one at a
  // time.
  const auto is_packed = [&](const Strides& strides) {
    return strides[last - 1] == shape[last] * strides[last];
  };
  if (is_packed(source_strides) && is_packed(target_strides)) {
    Shape joined = shape;
    joined[last] *= std::exchange(joined[last - 1], 1);
    return copy_strided(joined, bytes, source, source_strides, target, target_strides);
  }
  const auto swapped = [&](Shape values) {
    std::swap(values[last - 1], values[last]);
    return values;
  };
  copy_strided(swapped(shape), bytes, source, swapped(source_strides), target, swapped(target_strides));
}

void check_present(const StreamOutline& stream) {
  const bool is_present = stream.array ? stream.array->data != nullptr : stream.has_function;
  if (element_count(stream.shape) > 0 && !is_present) fail(ErrorCode::invalid_argument, "an array is null");
}

void check_streams(const StreamOutline& input, const StreamOutline& result, const Shape& expected) {
  if (result.shape != expected) {
    fail(ErrorCode::invalid_argument, "the result needs the shape {}, not {}", to_string(expected),
         to_string(result.shape));
  }
  check_present(input);
  check_present(result);
  if (!result.array) return;
  if (overlaps_itself(result.shape, result.array->strides) ||
      (input.array && overlap(*input.array, *result.array))) {
    fail(ErrorCode::invalid_argument, "the result overlaps itself or the input");
  }
}

template <class T>
BlockReader<T>::BlockReader(const Source<T>& source, Index most_rows)
    : source_(source), row_(element_count(with_rows(source.shape(), 1))) {
  if (!whole(source)) buffer_ = AlignedArray<T>(std::min(most_rows, source.shape()[0]) * row_);
}

template <class T>
View<const T> BlockReader<T>::read(Index first, Index count) {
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

template <class T>
View<const T> BlockReader<T>::read_within(Index first, Index count) {
  const Index begin = std::clamp<Index>(first, 0, source_.shape()[0]);
  return read(begin, std::clamp(first + count, begin, source_.shape()[0]) - begin);
}

template <class T>
void BlockReader<T>::read_extended(Index first, Edge edge, const View<T>& target) {
  const Index count = target.shape()[0];
  if (read_within(first, count).shape()[0] < count) std::fill_n(target.data(), count * row_, T{});
  for (const Run& run : runs_of(first, count, source_.shape()[0], edge)) {
    const View<const T> rows = read(run.lowest(), run.span());
    const Index stride = rows.strides()[0];
    copy_samples(View(rows.data() + (run.source - run.lowest()) * stride, with_rows(rows.shape(), run.count),
                      with_rows(rows.strides(), run.step * stride)),
                 rows_of(target, run.target, run.count));
  }
}

template <class T>
void fill_in_blocks(const Sink<T>& sink, Index most_rows, const typename Source<T>::Transfer& fill) {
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

template <class T>
void copy_stream(const Source<T>& source, const Sink<T>& sink) {
  constexpr Index block_points = 1 << 16;
  const Index rows = divide_up(block_points, element_count(with_rows(source.shape(), 1)));
  BlockReader<T> reader(source, rows);
  fill_in_blocks(sink, rows, [&](Index first, const View<T>& block) {
    copy_samples(reader.read(first, block.shape()[0]), block);
  });
}

#define ARGAND_INSTANTIATE(T)                                     \
  template void copy_stream<T>(const Source<T>&, const Sink<T>&); \
  template class BlockReader<T>;                                  \
  template void fill_in_blocks<T>(const Sink<T>&, Index, const Source<T>::Transfer&)
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
