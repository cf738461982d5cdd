// A band's mean square is the integral of the power density over it. The squares of Hann windows that overlap
// by three quarters add up to a constant, and the series is reflected at its ends, so every frame has the
// same weight.
#include <bit>
#include <cmath>

#include "signal/spectra/segments.hpp"

namespace argand::signal {
namespace {

/// Hann's main lobe reaches two bins, so it blurs an edge by a tenth of the band.
constexpr double bins_in_band = 20;
constexpr double shortest_segment = 256;
/// It bounds the memory.
constexpr double longest_segment = 1 << 21;
constexpr Index hops_in_segment = 4;

Index hop_for(const std::vector<FrequencyBand>& bands, double rate, Index frames) {
  double wanted = shortest_segment;
  for (const auto [lowest, highest] : bands) {
    if (!(lowest >= 0 && lowest < highest && lowest < rate / 2)) {
      fail(ErrorCode::invalid_argument,
           "a band must rise, and start between 0 and {} (half the rate); {} to {} does not", rate / 2,
           lowest, highest);
    }
    wanted = std::max(wanted, bins_in_band * rate / (highest - lowest));
  }
  const auto length =
      static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(std::min(wanted, longest_segment))));
  // A whole number of hops reaches the end, if there are so few that the last one matters.
  constexpr Index few = 64;
  const Index count = divide_up(frames, length / hops_in_segment);
  return count < few ? divide_up(frames, count) : length / hops_in_segment;
}

/// The mean square in each bin: (bins[, channels]).
template <class Real>
std::vector<double> mean_squares(const Device& device, const Source<Real>& series, Index hop) {
  const Index frames = series.shape()[0];
  const Index length = hops_in_segment * hop;
  // At this rate a bin is 1 wide.
  SegmentSteps steps = power_steps<Real>(
      {.segments = {length, length - hop}, .rate = static_cast<double>(length), .detrend = false});
  steps.lead = (length - hop + 1) / 2;
  steps.edge = Edge::reflect;
  const Shape shape = spectra_shape(series.shape(), divide_up(frames, hop), length / 2 + 1);
  Segmenter<Real> cut(device, series, std::move(steps));
  std::vector<double> sums(element_count(with_rows(shape, 1)));
  AlignedArray<Real> block(std::min(cut.block(), shape[0]) * std::ssize(sums));
  for (Index first = 0; first < shape[0]; first += cut.block()) {
    const Index count = std::min(cut.block(), shape[0] - first);
    cut.transform(first, count, View(block.data(), with_rows(shape, count)));
    const Real* value = block.data();
    for (Index segment = first; segment < first + count; ++segment) {
      const double share =
          static_cast<double>(std::min(hop, frames - segment * hop)) / static_cast<double>(frames);
      for (double& sum : sums) sum += share * *value++;
    }
  }
  return sums;
}

}  // namespace

std::vector<FrequencyBand> octave_bands(int per_octave, const FrequencyBand& centres) {
  if (per_octave < 1 || per_octave > 48)
    fail(ErrorCode::invalid_argument, "an octave has from 1 to 48 bands, not {}", per_octave);
  if (!(centres.lowest > 0 && centres.lowest <= centres.highest && std::isfinite(centres.highest))) {
    fail(ErrorCode::invalid_argument, "the centres of octave bands rise from above 0, and not from {} to {}",
         centres.lowest, centres.highest);
  }
  // A band is known by its rounded centre: that of "20 Hz" is 19.95 Hz.
  constexpr double slack = 0.1;
  const double decades = 0.3 / per_octave;
  const double offset = per_octave % 2 == 0 ? 0.5 : 0;
  const auto number_of = [&](double frequency) { return (std::log10(frequency) - 3) / decades - offset; };
  const auto frequency_of = [&](double number) { return std::pow(10, 3 + (number + offset) * decades); };
  std::vector<FrequencyBand> bands;
  for (auto n = static_cast<int>(std::ceil(number_of(centres.lowest) - slack));
       n <= number_of(centres.highest) + slack; ++n)
    bands.push_back({frequency_of(n - 0.5), frequency_of(n + 0.5)});
  return bands;
}

template <class Real>
std::vector<double> band_rms(const Device& device, const Source<Real>& series,
                             const std::vector<FrequencyBand>& bands, double rate) {
  check_rate(rate);
  const Index channels = element_count(series_with_rows(series.shape(), 1));
  check_present(series);
  const Index hop = hop_for(bands, rate, series.shape()[0]);
  const std::vector<double> squares = mean_squares(device, series, hop);
  const auto last = static_cast<double>(hops_in_segment * hop) / 2;
  std::vector<double> levels(bands.size() * channels);
  for (Index band = 0; band < std::ssize(bands); ++band) {
    const double from = bands[band].lowest / rate * 2 * last;
    const double to = std::min(bands[band].highest / rate * 2 * last, last);
    for (Index k = std::llround(from); k <= std::llround(to); ++k) {
      // The first and the last bin are half as wide as the others.
      const double left = std::max(static_cast<double>(k) - 0.5, 0.0);
      const double right = std::min(static_cast<double>(k) + 0.5, last);
      const double share = std::max(std::min(right, to) - std::max(left, from), 0.0) / (right - left);
      for (Index channel = 0; channel < channels; ++channel)
        levels[band * channels + channel] += share * squares[k * channels + channel];
    }
  }
  for (double& level : levels) level = std::sqrt(level);
  return levels;
}

template std::vector<double> band_rms(const Device&, const Source<float>&, const std::vector<FrequencyBand>&,
                                      double);
template std::vector<double> band_rms(const Device&, const Source<double>&, const std::vector<FrequencyBand>&,
                                      double);

}  // namespace argand::signal
