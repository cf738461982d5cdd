// What the short-time transforms share: a series is cut into overlapping segments, which a fused plan windows
// and transforms, a block of them at a time.
#pragma once

#include "argand/fused.hpp"
#include "signal/blocks.hpp"

namespace argand::signal {

/// The frames from one segment's start to the next. Throws `Error` for segments that make no sense.
Index hop_of(const Segments& segments);

/// How a `Scaling` turns |X|² into a result.
struct ScalingRule {
  /// Whether it is divided by the width of a bin, and so suits noise rather than tones.
  bool is_density;
  /// Whether it is the root of the scaled square, and so a tone's crest rather than its power.
  bool is_root;
};

/// Throws `Error` for a value that has no name.
ScalingRule rule_of(Scaling scaling);

template <class T>
Index bins_of(const Segments& segments) {
  return is_real<T> ? segments.length / 2 + 1 : segments.length;
}

/// (count, bins[, channels]). Throws `Error` unless `series` is (frames[, channels]).
Shape spectra_shape(const Shape& series, Index count, Index bins);

/// The length and stride of an axis of channels, which may be absent.
template <class T>
std::pair<Index, Index> channels_at(const View<T>& array, std::size_t axis) {
  return axis < array.shape().size() ? std::pair(array.shape()[axis], array.strides()[axis])
                                     : std::pair<Index, Index>(1, 0);
}

template <class T>
inline constexpr fft::Kind kind_of = is_real<T> ? fft::Kind::real : fft::Kind::complex;

/// What is done to each segment beside its transform.
struct SegmentSteps {
  Index hop;
  /// The frames before the series at which the first segment starts.
  Index lead = 0;
  bool detrend = false;
  /// As long as a segment.
  std::vector<double> window;
  bool shift = false;
  /// One for each bin, or none.
  std::vector<double> gains{};
  fft::Measure measure = fft::Measure::value;
  /// Whether a block's results are summed on the device, which must be a GPU.
  bool sums = false;
};

template <class T>
class Segmenter {
 public:
  /// The first two must outlive it.
  Segmenter(const Device& device, const Source<T>& series, SegmentSteps steps);

  /// The most segments of a call.
  [[nodiscard]] Index block() const { return block_; }

  /// Transforms `count` segments from number `first` on. The result is (count, bins[, channels]), or has one
  /// row of sums. It is complex if the measure is `value`.
  template <class Out>
  void transform(Index first, Index count, const View<Out>& result) {
    transform(first, count, {.data = result.data(), .shape = &result.shape(), .strides = &result.strides()});
  }

 private:
  void transform(Index first, Index count, const argand::detail::Place& result);
  [[nodiscard]] fft::detail::AnyFusedPlan plan_for(Index count) const;
  /// The frames, row-major, with zeros outside the series.
  const T* frames(Index start, Index count);
  [[nodiscard]] Index span_of(Index count) const {
    return (count - 1) * steps_.hop + std::ssize(steps_.window);
  }

  const Device& device_;
  Shape series_;
  SegmentSteps steps_;
  /// The samples of a frame.
  Index channels_;
  Index block_;
  BlockReader<T> reader_;
  AlignedArray<T> copy_;
  /// Only the last block is shorter, so one plan at a time will do.
  std::optional<fft::detail::AnyFusedPlan> plan_;
  Index planned_ = 0;
};

}  // namespace argand::signal
