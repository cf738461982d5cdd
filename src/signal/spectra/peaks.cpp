// A tone that lies d bins from a peak puts W(d) in it and W(1 − d) in its neighbour, where W is the magnitude
// of the window's transform. The ratio of the two tells d, and with it the height that the peak has lost.
#include "signal/spectra/peaks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "signal/spectra/segments.hpp"

namespace argand::signal {
namespace {

/// The main lobe's shape, in bins, hardly changes with a longer window.
constexpr Index model_length = 512;

/// A peak stands 6 dB above the valleys between it and any higher one.
constexpr double least_prominence = 2;

/// As shares of the strongest bin: a peak above the first counts however coarse the samples are, and below
/// the others lie the errors of f32 and of f64.
constexpr double always_heard = 3e-5;
constexpr double faintest_in_f32 = 2e-7;
constexpr double faintest_in_f64 = 1e-11;

/// How far the bins around a peak may be from a pure tone's, as a share of the peak.
constexpr double edge_tolerance = 0.03;
constexpr double width_tolerance = 0.1;

/// In one segment, noise strays this many medians above its median in one bin of thirty million.
constexpr double noise_reach = 4;

double median_of(std::vector<double> values) {
  const auto median = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, median);
  return *median;
}

class WindowResponse {
 public:
  explicit WindowResponse(const Segments& segments)
      : window_(window(segments.window, std::min(segments.length, model_length))) {}

  [[nodiscard]] double at(double bins) const {
    std::complex<double> sum = 0;
    const double step = 2 * std::numbers::pi * bins / static_cast<double>(window_.size());
    for (std::size_t i = 0; i < window_.size(); ++i)
      sum += window_[i] * std::polar(1.0, step * static_cast<double>(i));
    return std::abs(sum);
  }

  /// The most that a tone puts so many bins from its peak, as a share of that. Further out, side lobes only
  /// fall.
  [[nodiscard]] double leakage(Index bins) const {
    const auto distance = static_cast<double>(bins);
    return bins > std::ssize(window_) / 8 ? 0 : std::max(at(distance), at(distance + 0.5)) / at(0.5);
  }

  /// The d from 0 to 1/2 at which W(1 − d) / W(d) is `ratio`, by bisection.
  [[nodiscard]] double offset_for(double ratio) const {
    double offset = 0;
    for (int bit = 2; bit < 24; ++bit) {
      const double tried = offset + std::ldexp(1, -bit);
      if (at(1 - tried) <= ratio * at(tried)) offset = tried;
    }
    return offset;
  }

  /// The bins over which a tone's power is spread.
  [[nodiscard]] double noise_bandwidth() const {
    return static_cast<double>(window_.size()) *
           std::inner_product(window_.begin(), window_.end(), window_.begin(), 0.0) / (at(0) * at(0));
  }

 private:
  std::vector<double> window_;
};

class PeakSearch {
 public:
  PeakSearch(std::span<const double> frequencies, std::span<const double> values,
             const SpectrumOptions& options)
      : frequencies_(frequencies),
        values_(values),
        options_(options),
        rule_(rule_of(options.scaling)),
        response_(options.segments),
        size_(std::ssize(values)),
        is_circular_(size_ == options.segments.length && frequencies[0] < 0) {
    for (const double value : values) magnitudes_.push_back(magnitude_of(value));
    if (is_circular_ || size_ < 4) return;
    if (frequencies[0] == 0) edges_[0] = edge_tone(0, 1);
    if (frequencies.back() + 0.75 * step() > options.rate / 2) edges_[1] = edge_tone(size_ - 1, -1);
  }

  std::vector<Peak> find(const PeakOptions& wanted) {
    const double floor = floor_for(wanted);
    std::vector<Index> bins;
    for (Index k = 0; k < size_; ++k) {
      if (magnitude_of(values_[k]) > floor && stands_out(k)) bins.push_back(k);
    }
    std::ranges::sort(bins, {}, [&](Index k) { return std::pair(-magnitudes_[k], k); });

    const auto most = static_cast<std::size_t>(wanted.most);
    std::vector<Peak> peaks;
    // Refining may change the order, so a few more take part.
    for (std::size_t i = 0; i < bins.size() && peaks.size() < 2 * most + 8; ++i) {
      if (is_wanted(bins[i], wanted) && !is_artefact(bins[i], std::span(bins).first(i)))
        peaks.push_back(refined(bins[i]));
    }
    std::ranges::sort(peaks, {}, [](const Peak& peak) { return std::pair(-peak.value, peak.frequency); });
    peaks.resize(std::min(peaks.size(), most));
    return peaks;
  }

 private:
  [[nodiscard]] double magnitude_of(double value) const { return rule_.is_root ? value : std::sqrt(value); }
  [[nodiscard]] double step() const { return frequencies_[1] - frequencies_[0]; }
  [[nodiscard]] Index wrapped(Index k) const { return (k + size_) % size_; }
  [[nodiscard]] bool is_wanted(Index k, const PeakOptions& wanted) const {
    return frequencies_[k] >= wanted.lowest && frequencies_[k] <= wanted.highest;
  }
  [[nodiscard]] double scaled(double value, double gain) const {
    return rule_.is_density ? value : value * gain * (rule_.is_root ? 1 : gain);
  }

  /// A one-sided spectrum doubles each bin that has a mirror image. A tone at 0 or at half the rate is its
  /// own, so it is lower than its doubled flank. If the bins have that shape, this returns the tone, and
  /// doubles it for the search. With an odd length, half the rate lies half a bin past the last.
  std::optional<Peak> edge_tone(Index edge, Index inward) {
    const bool is_between = edge > 0 && options_.segments.length % 2 != 0;
    const double offset = is_between ? 0.5 : 0;
    const double doubled = magnitudes_[edge] * (is_between ? 1 : rule_.is_root ? 2 : std::numbers::sqrt2);
    for (const Index bins : {1, 2}) {
      const double expected =
          doubled * response_.at(offset + static_cast<double>(bins)) / response_.at(offset);
      if (std::abs(magnitudes_[edge + bins * inward] - expected) >= edge_tolerance * doubled)
        return std::nullopt;
    }
    magnitudes_[edge] = std::max(doubled, std::nextafter(magnitudes_[edge + inward], INFINITY));
    if (!is_between) return Peak{frequencies_[edge], values_[edge]};
    return Peak{options_.rate / 2, scaled(values_[edge], response_.at(0) / response_.at(offset)) / 2};
  }

  [[nodiscard]] double floor_for(const PeakOptions& wanted) const {
    std::vector<double> searched;
    for (Index k = 0; k < size_; ++k) {
      if (is_wanted(k, wanted)) searched.push_back(magnitudes_[k]);
    }
    const double noise = std::min(median_of(magnitudes_), searched.empty() ? INFINITY : median_of(searched));
    // The magnitude of a tone whose amplitude is 1.
    const double unit = (rule_.is_root ? 1 : std::sqrt(0.5)) /
                        (rule_.is_density ? std::sqrt(response_.noise_bandwidth() * step()) : 1);
    const double rounding = unit * wanted.resolution / 2;
    const double strongest = std::max(std::ranges::max(magnitudes_), unit * wanted.loudest_elsewhere);
    return std::max({std::min(rounding, strongest * always_heard),
                     strongest * (wanted.is_double ? faintest_in_f64 : faintest_in_f32),
                     noise * (1 + noise_reach / std::sqrt(wanted.segments))});
  }

  [[nodiscard]] bool stands_out(Index peak) const {
    for (const Index direction : {-1, 1}) {
      for (Index at = peak + direction; is_circular_ ? wrapped(at) != peak : at >= 0 && at < size_;
           at += direction) {
        const double other = magnitudes_[wrapped(at)];
        if (other * least_prominence <= magnitudes_[peak]) break;
        if (other > magnitudes_[peak] || (other == magnitudes_[peak] && wrapped(at) < peak)) return false;
      }
    }
    return true;
  }

  /// Taking the mean from a segment of tones leaves a small peak at zero, and each tone has side lobes.
  [[nodiscard]] bool is_artefact(Index bin, std::span<const Index> stronger) const {
    if (options_.detrend && std::abs(frequencies_[bin]) < 1.5 * step() && !stronger.empty()) return true;
    return std::ranges::any_of(stronger, [&](Index other) {
      const Index apart = std::abs(bin - other);
      return magnitudes_[bin] < least_prominence * magnitudes_[other] *
                                    response_.leakage(is_circular_ ? std::min(apart, size_ - apart) : apart);
    });
  }

  [[nodiscard]] Peak refined(Index k) const {
    if (!is_circular_ && (k == 0 || k + 1 == size_))
      return edges_[k == 0 ? 0 : 1].value_or(Peak{frequencies_[k], values_[k]});
    const double below = magnitudes_[wrapped(k - 1)] / magnitudes_[k];
    const double above = magnitudes_[wrapped(k + 1)] / magnitudes_[k];
    const double offset = response_.offset_for(std::max(below, above));
    // What is broader than a tone has been resolved: its top is that of a parabola through the three bins.
    if (std::min(below, above) > response_.at(1 + offset) / response_.at(offset) + width_tolerance)
      return {
          frequencies_[k] + (below + above < 2 ? step() * (above - below) / (2 * (2 - below - above)) : 0),
          values_[k]};
    const double frequency = frequencies_[k] + (above > below ? offset : -offset) * step();
    const bool has_wrapped = is_circular_ && frequency < -options_.rate / 2 - 1e-3 * step();
    return {frequency + (has_wrapped ? options_.rate : 0),
            scaled(values_[k], response_.at(0) / response_.at(offset))};
  }

  std::span<const double> frequencies_;
  std::span<const double> values_;
  const SpectrumOptions& options_;
  ScalingRule rule_;
  WindowResponse response_;
  Index size_;
  /// The spectrum of complex samples goes on from its last bin to its first.
  bool is_circular_;
  std::vector<double> magnitudes_;
  std::array<std::optional<Peak>, 2> edges_;
};

}  // namespace

std::vector<Peak> find_peaks(std::span<const double> frequencies, std::span<const double> values,
                             const SpectrumOptions& options, const PeakOptions& wanted) {
  return PeakSearch(frequencies, values, options).find(wanted);
}

}  // namespace argand::signal
