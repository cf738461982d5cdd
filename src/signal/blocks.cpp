#include "signal/blocks.hpp"

#include <cstring>

namespace argand::signal {

Shape with_rows(Shape shape, Index rows) {
  shape[0] = rows;
  return shape;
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

#define ARGAND_INSTANTIATE(T)    \
  template class BlockReader<T>; \
  template void fill_in_blocks<T>(const Sink<T>&, Index, const Source<T>::Transfer&)
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
