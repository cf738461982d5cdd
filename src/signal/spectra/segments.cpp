#include "signal/spectra/segments.hpp"

#include "device/cpu/backend.hpp"
#include "fft/fused_problem.hpp"

namespace argand::signal {
namespace {

/// The points of a block of a stream: it keeps all threads busy, or outweighs a launch, in a few megabytes.
constexpr Index stream_block_points = 1 << 20;
constexpr Index cached_block_points = 1 << 17;

/// A sum of w² below this would magnify rounding errors past any use. SciPy draws the same line.
constexpr double least_weight = 1e-10;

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

void check_covered(double weight, Index frame) {
  if (weight >= least_weight) return;
  fail(ErrorCode::invalid_argument,
       "no window covers frame {}, so it cannot be restored; let the segments overlap more", frame);
}

Index cached_block(const Device& device, Index length, Index channels) {
  return divide_up(device::CpuBackend::of(device) != nullptr ? cached_block_points : stream_block_points,
                   length * channels);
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
  series_with_rows(series, count);
  return series.size() == 1 ? Shape{count, bins} : Shape{count, bins, series[1]};
}

template <class T>
Segmenter<T>::Segmenter(const Device& device, const Source<T>& series, SegmentSteps steps)
    : device_(device),
      series_(series.shape()),
      steps_(std::move(steps)),
      channels_(element_count(with_rows(series_, 1))),
      block_(steps_.block > 0
                 ? steps_.block
                 : std::max<Index>(stream_block_points / (std::ssize(steps_.window) * channels_), 1)),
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
  const View<const T> known = reader_.read_within(start, count);
  if (known.shape()[0] == count && is_row_major(known.shape(), known.strides())) return known.data();
  if (copy_.size() < count * channels_) copy_ = AlignedArray<T>(count * channels_);
  reader_.read_extended(start, steps_.edge, {copy_.data(), with_rows(series_, count)});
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
