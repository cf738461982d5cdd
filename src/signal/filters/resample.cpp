// A block of the series is a sum of sinusoids, which can be evaluated at any time. Its spectrum is first
// multiplied by a low pass with the edge of erfc. That filter's taps fall as a Gaussian, so a margin at each
// end of the block takes all that wraps round.
//
// If the rates are as p to q, a block of m·q frames is evaluated by an inverse transform of m·p. For other
// rates the chirp-z transform does it.
#include <bit>
#include <cmath>

#include "signal/edges.hpp"
#include "signal/spectra/chirp.hpp"

namespace argand::signal {
namespace {

/// As a share of half the lower rate. It keeps 20 kHz at 44.1 kHz.
constexpr double pass_band = 0.913;
/// erfc(3.68) / 2 is 1e-7: the loss at the end of the pass band, and the gain at the start of the stop band.
constexpr double edge_reach = 3.68;
/// In frames of the lower rate: where the taps have fallen below 1e-8.
constexpr double margin_frames = 200;

/// A block spends little on its margins, and stays in the cache. One with very long margins is kept short.
constexpr Index margins_in_block = 32;
constexpr Index least_margins_in_block = 4;
constexpr Index longest_usual_block = 1 << 20;

constexpr double largest_ratio = 65536;
/// Larger terms would make blocks that leave the cache, or lengths that transform slowly.
constexpr Index largest_term = 4096;

double ratio_of(const ResampleOptions& options) {
  check_rate(options.from);
  check_rate(options.to);
  check_edge(options.edge);
  const double ratio = options.to / options.from;
  if (ratio > largest_ratio || ratio < 1 / largest_ratio) {
    fail(ErrorCode::invalid_argument,
         "of the rates {} and {}, one is more than {} times the other; resample in two steps", options.from,
         options.to, largest_ratio);
  }
  return ratio;
}

/// The q of a ratio p / q, or 0 if it is none with small terms.
Index denominator_of(double ratio) {
  for (Index q = 1; q <= largest_term; ++q) {
    const double p = ratio * static_cast<double>(q);
    if (std::abs(p - std::round(p)) <= 4e-16 * p) return q;
  }
  return 0;
}

struct Blocks {
  Blocks(double of_ratio, Index results) : ratio(of_ratio), unit(denominator_of(ratio)) {
    const Index granule = std::max<Index>(unit, 1);
    const auto least = static_cast<Index>(std::ceil(margin_frames / std::min(ratio, 1.0)));
    margin = round_up(least, granule);
    const Index usual =
        std::min(margins_in_block * least, static_cast<Index>(longest_usual_block / std::max(ratio, 1.0)));
    const Index needed = static_cast<Index>(static_cast<double>(results) / ratio) + 2 * margin + 2;
    const Index granules =
        divide_up(std::min(std::max(usual, least_margins_in_block * margin), needed), granule);
    frames = granule * static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(granules)));
    step = unit > 0 ? at_new_rate(frames - 2 * margin) : at_new_rate(frames - 2 * margin) - 1;
    step = std::max<Index>(step, 1);
    bins = static_cast<Index>(static_cast<double>(frames) * std::min(ratio, 1.0) / 2) + 1;
  }

  [[nodiscard]] Index at_new_rate(Index count) const {
    return std::llround(static_cast<double>(count) * ratio);
  }

  double ratio;
  /// The q of the rates, or 0.
  Index unit;
  /// A block has so many `frames` of the series with both margins, gives `step` of the result, and keeps
  /// `bins`.
  Index margin;
  Index frames;
  Index step;
  Index bins;
};

template <class Real>
std::vector<Real> low_pass(const Blocks& blocks, double scale) {
  const double half_rate = static_cast<double>(blocks.frames) * std::min(blocks.ratio, 1.0) / 2;
  std::vector<Real> gains(blocks.bins, static_cast<Real>(scale / static_cast<double>(blocks.frames)));
  for (auto k = static_cast<Index>(half_rate * (2 * pass_band - 1)); k < blocks.bins; ++k) {
    const double across = (2 * static_cast<double>(k) / half_rate - 1 - pass_band) / (1 - pass_band);
    gains[k] *= static_cast<Real>(std::erfc(edge_reach * across) / 2);
  }
  return gains;
}

/// The spectra of a series' blocks.
template <class Real>
class BlockSpectra {
 public:
  BlockSpectra(const Device& device, const Source<Real>& series, const Blocks& blocks, Edge edge,
               double scale)
      : shape_(with_rows(series.shape(), blocks.frames)),
        edge_(edge),
        reader_(series, blocks.frames),
        plan_(device, {.shape = {blocks.frames}, .kind = fft::Kind::real}),
        gains_(low_pass<Real>(blocks, scale)),
        frames_(element_count(shape_)),
        bins_(blocks.frames / 2 + 1) {}

  void read(Index first) { reader_.read_extended(first, edge_, planar(frames_.data(), shape_, shape_[0])); }

  /// Writes the bins that are kept.
  void filter(Index channel, std::complex<Real>* target) {
    plan_.forward(std::span(&frames_[channel * shape_[0]], shape_[0]), bins_);
    for (Index k = 0; k < std::ssize(gains_); ++k) target[k] = bins_[k] * gains_[k];
  }

 private:
  Shape shape_;
  Edge edge_;
  BlockReader<Real> reader_;
  fft::Plan<Real> plan_;
  std::vector<Real> gains_;
  AlignedArray<Real> frames_;
  AlignedArray<std::complex<Real>> bins_;
};

/// `samples` lie `stride` apart.
template <class Real>
void write_channel(const Real* samples, Index stride, const View<Real>& block, Index channel) {
  copy_strided({block.shape()[0]}, sizeof(Real), samples, {stride},
               block.data() + channel * channels_at(block, 1).second, {block.strides()[0]});
}

template <class Real>
void resample_by_inverse(const Device& device, const Source<Real>& series, const Sink<Real>& result,
                         const Blocks& blocks, Edge edge) {
  BlockSpectra<Real> spectra(device, series, blocks, edge, 1);
  const Index length = blocks.at_new_rate(blocks.frames);
  const fft::Plan<Real> plan(device,
                             {.shape = {length}, .kind = fft::Kind::real, .norm = fft::Norm::forward});
  AlignedArray<std::complex<Real>> bins(length / 2 + 1);
  std::fill_n(bins.data(), bins.size(), 0);
  AlignedArray<Real> samples(length);
  fill_in_blocks(result, blocks.step, [&](Index first, const View<Real>& block) {
    spectra.read(first / blocks.step * (blocks.frames - 2 * blocks.margin) - blocks.margin);
    for (Index channel = 0; channel < channels_at(block, 1).first; ++channel) {
      spectra.filter(channel, bins.data());
      plan.inverse(bins, samples);
      write_channel(&samples[blocks.at_new_rate(blocks.margin)], 1, block, channel);
    }
  });
}

/// x(t) = 2 Re Σ X[k] e^(2πi k t / frames), where bin 0 counts half.
template <class Real>
void resample_by_chirp(const Device& device, const Source<Real>& series, const Sink<Real>& result,
                       const Blocks& blocks, const ResampleOptions& options) {
  BlockSpectra<Real> spectra(device, series, blocks, options.edge, 2);
  const auto frames = static_cast<double>(blocks.frames);
  const double interval = options.from / options.to;
  const double interval_rest = std::fma(-interval, options.to, options.from) / options.to;
  ChirpTransform<Real> chirp(device, 1, blocks.bins, blocks.step, -interval / frames);
  fill_in_blocks(result, blocks.step, [&](Index first, const View<Real>& block) {
    // After hours, a double alone would place the block too roughly.
    const auto count = static_cast<double>(first);
    const double whole = std::floor(count * interval);
    const double time =
        std::fma(count, interval, -whole) + count * interval_rest + static_cast<double>(blocks.margin);
    spectra.read(static_cast<Index>(whole) - blocks.margin);
    for (Index channel = 0; channel < channels_at(block, 1).first; ++channel) {
      spectra.filter(channel, chirp.line(0));
      chirp.line(0)[0] /= 2;
      chirp.run(-time / frames);
      write_channel(reinterpret_cast<const Real*>(chirp.line(0)), 2, block, channel);
    }
  });
}

}  // namespace

Shape resample_shape(const Shape& series, const ResampleOptions& options) {
  series_with_rows(series, 0);
  const double frames = static_cast<double>(series[0]) * ratio_of(options);
  if (frames > static_cast<double>(max_element_count))
    fail(ErrorCode::invalid_argument, "the result would have {} frames", frames);
  return with_rows(series, static_cast<Index>(std::ceil(frames * (1 - 1e-15))));
}

template <class Real>
void resample(const Device& device, const Source<Real>& series, const Sink<Real>& result,
              const ResampleOptions& options) {
  check_streams(series, result, resample_shape(series.shape(), options));
  if (options.from == options.to) return copy_stream(series, result);
  const Blocks blocks(ratio_of(options), result.shape()[0]);
  if (blocks.unit > 0) return resample_by_inverse(device, series, result, blocks, options.edge);
  resample_by_chirp(device, series, result, blocks, options);
}

template void resample(const Device&, const Source<float>&, const Sink<float>&, const ResampleOptions&);
template void resample(const Device&, const Source<double>&, const Sink<double>&, const ResampleOptions&);

}  // namespace argand::signal
