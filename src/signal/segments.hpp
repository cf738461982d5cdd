// What the short-time transforms share: a series is cut into overlapping segments, which are windowed and
// transformed in batches.
#pragma once

#include "base/thread_pool.hpp"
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
class Segmenter {
 public:
  using Real = RealOf<T>;
  using Complex = std::complex<Real>;
  /// Takes the bins of one segment, counted from the block's first. Threads call it at once.
  using Consume = std::function<void(Index segment, Index channel, const Complex* bins)>;

  /// There are `count` segments in each channel.
  Segmenter(const Device& device, const Segments& segments, Index count);

  /// Transforms each segment, the first of which starts at frame `-lead`, and has `store(bins, target, step)`
  /// write its row of the result.
  template <class Out, class Store>
  void run(const Source<T>& series, Index lead, bool detrend, const Sink<Out>& result, const Store& store) {
    const Index block_segments = segments_in_block(element_count(with_rows(series.shape(), 1)));
    BlockReader<T> reader(series, (block_segments - 1) * hop + length);
    fill_in_blocks(result, block_segments, [&](Index first, const View<Out>& block) {
      const Index start = first * hop - lead;
      const Index begin = std::clamp<Index>(start, 0, series.shape()[0]);
      const Index end = std::min(start + (block.shape()[0] - 1) * hop + length, series.shape()[0]);
      const Index channel_stride = channels_at(block, 2).second;
      transform(reader.read(begin, end - begin), start - begin, block.shape()[0], detrend,
                [&](Index segment, Index channel, const Complex* spectrum) {
                  store(spectrum, block.data() + segment * block.strides()[0] + channel * channel_stride,
                        block.strides()[1]);
                });
    });
  }

  const Index length;
  const Index hop;
  const Index bins;
  const std::vector<double> window;
  /// The segments of one call of the plan.
  const Index batch;
  const fft::Plan<Real> plan;

 private:
  struct Scratch {
    AlignedArray<T> frames;
    AlignedArray<Complex> spectra;
  };

  [[nodiscard]] Index segments_in_block(Index channels) const;
  void transform(const View<const T>& frames, Index start, Index count, bool detrend, const Consume& consume);

  std::vector<Real> weights_;
  /// One for each thread.
  std::vector<Scratch> scratch_;
};

}  // namespace argand::signal
