// What the short-time transforms share: a series is cut into overlapping segments, which a fused plan windows
// and transforms, a block of them at a time.
#pragma once

#include "argand/fused.hpp"
#include "signal/blocks.hpp"

namespace argand::signal {

/// The frames from one segment's start to the next. Throws `Error` for segments that make no sense.
Index hop_of(const Segments& segments);

/// Throws `Error` if a frame's sum of w² over all segments is too small to divide by.
void check_covered(double weight, Index frame);

/// The segments of a block whose spectra are read again at once. On the CPU they stay in the cache.
Index cached_block(const Device& device, Index length, Index channels);

/// How a `Scaling` turns |X|² into a result.
struct ScalingRule {
  /// Whether it is divided by the width of a bin, and so suits noise rather than tones.
  bool is_density;
  /// Whether it is the root of the scaled square, and so a tone's crest rather than its power.
  bool is_root;
};

/// Throws `Error` for a value that has no name.
ScalingRule rule_of(Scaling scaling);

struct WindowSums {
  void add(double weight) {
    weights += weight;
    squares += weight * weight;
  }

  double weights = 0;
  double squares = 0;
};

/// The root of what multiplies |X|². A bin of a real series `has_mirror`, except at 0 and at half the rate.
double gain_of(const SpectrumOptions& options, const WindowSums& window, bool has_mirror);

template <class T>
Index bins_of(const Segments& segments) {
  return is_real<T> ? segments.length / 2 + 1 : segments.length;
}

/// (count, bins[, channels]). Throws `Error` unless `series` is (frames[, channels]).
Shape spectra_shape(const Shape& series, Index count, Index bins);

template <class T>
inline constexpr fft::Kind kind_of = is_real<T> ? fft::Kind::real : fft::Kind::complex;

/// What is done to each segment beside its transform.
struct SegmentSteps {
  Index hop;
  /// The frames before the series at which the first segment starts.
  Index lead = 0;
  Edge edge = Edge::zero;
  bool detrend = false;
  /// As long as a segment.
  std::vector<double> window;
  bool shift = false;
  /// One for each bin, or none.
  std::vector<double> gains{};
  fft::Measure measure = fft::Measure::value;
  /// Whether a block's results are summed on the device, which must be a GPU.
  bool sums = false;
  /// The most segments of a call. By default, enough for all threads.
  Index block = 0;
};

/// Those that give each segment's power in the scaling of `options`. Throws `Error` for options that make no
/// sense.
template <class T>
SegmentSteps power_steps(const SpectrumOptions& options);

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
  /// The frames, row-major, extended past the ends of the series.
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
