#include "signal/segments.hpp"

#include "fft/fused_problem.hpp"

namespace argand::signal {
namespace {

/// The points of a block of a stream: it keeps all threads busy, or outweighs a launch, in a few megabytes.
constexpr Index block_points = 1 << 20;

}  // namespace

Index hop_of(const Segments& segments) {
  if (segments.length < 1 || segments.length > max_element_count) {
    fail(ErrorCode::invalid_argument, "a segment cannot have {} frames", segments.length);
  }
  const Index overlap = segments.overlap.value_or(segments.length / 2);
  if (overlap < 0 || overlap >= segments.length) {
    fail(ErrorCode::invalid_argument, "segments of {} frames can overlap by 0 to {}, not {}", segments.length,
         segments.length - 1, overlap);
  }
  return segments.length - overlap;
}

ScalingRule rule_of(Scaling scaling) {
  switch (scaling) {
    case Scaling::density:
      return {.is_density = true, .is_root = false};
    case Scaling::power:
      return {.is_density = false, .is_root = false};
    case Scaling::amplitude:
      return {.is_density = false, .is_root = true};
  }
  fail(ErrorCode::invalid_argument, "the scaling is not one of the named values");
}

Shape spectra_shape(const Shape& series, Index count, Index bins) {
  if (series.empty() || series.size() > 2 || element_count(series) == 0) {
    fail(ErrorCode::invalid_argument, "a series has the shape (frames) or (frames, channels), not {}",
         to_string(series));
  }
  return series.size() == 1 ? Shape{count, bins} : Shape{count, bins, series[1]};
}

template <class T>
Segmenter<T>::Segmenter(const Device& device, const Source<T>& series, SegmentSteps steps)
    : device_(device),
      series_(series.shape()),
      steps_(std::move(steps)),
      channels_(element_count(with_rows(series_, 1))),
      block_(std::max<Index>(block_points / (std::ssize(steps_.window) * channels_), 1)),
      reader_(series, span_of(block_)) {}

template <class T>
fft::detail::AnyFusedPlan Segmenter<T>::plan_for(Index count) const {
  const auto for_each_channel = [&](Shape shape, Index last) {
    if (series_.size() > 1) shape.push_back(last);
    return shape;
  };
  const auto along_segments = [&](const std::vector<double>& values) {
    return values.empty() ? fft::Factor()
                          : fft::Factor(View(values, for_each_channel({std::ssize(values)}, 1)));
  };
  const fft::FusedOptions options{
      .transform = {for_each_channel({count, std::ssize(steps_.window)}, channels_), {1}, kind_of<T>},
      .before = {.strides = for_each_channel({steps_.hop * channels_, channels_}, 1),
                 .factor = along_segments(steps_.window)},
      .after = {.shift = steps_.shift, .factor = along_segments(steps_.gains), .measure = steps_.measure}};
  constexpr device::ElementType type = argand::detail::element_type_of<T>();
  fft::FusedProblem problem(options, type, device::with_parts(type, steps_.measure == fft::Measure::value));
  problem.loading.removes_means = steps_.detrend;
  problem.storing.sums_rows = steps_.sums;
  return {device_, problem};
}

template <class T>
const T* Segmenter<T>::frames(Index start, Index count) {
  const Index begin = std::clamp<Index>(start, 0, series_[0]);
  const Index end = std::clamp(start + count, begin, series_[0]);
  const View<const T> known = reader_.read(begin, end - begin);
  if (end - begin == count && is_row_major(known.shape(), known.strides())) return known.data();
  if (copy_.size() < count * channels_) copy_ = AlignedArray<T>(count * channels_);
  if (end - begin < count) std::fill_n(copy_.data(), count * channels_, T{});
  if (end > begin) {
    copy_strided(known.shape(), sizeof(T), known.data(), known.strides(), &copy_[(begin - start) * channels_],
                 row_major_strides(known.shape()));
  }
  return copy_.data();
}

template <class T>
void Segmenter<T>::transform(Index first, Index count, const argand::detail::Place& result) {
  if (planned_ != count) plan_ = plan_for(planned_ = count);
  const T* samples = frames(first * steps_.hop - steps_.lead, span_of(count));
  plan_->run({.data = samples, .count = static_cast<std::size_t>(span_of(count) * channels_)}, result);
}

#define ARGAND_INSTANTIATE(T) template class Segmenter<T>
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
