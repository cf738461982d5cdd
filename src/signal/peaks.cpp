// A tone that lies d bins from a peak puts W(d) in it and W(1 − d) in its neighbour, where W is the magnitude
// of the window's transform. The ratio of the two tells d, and with it the height that the peak has lost.
#include "signal/peaks.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "signal/segments.hpp"

namespace argand::signal {
namespace {

/// The main lobe's shape, in bins, hardly changes with a longer window.
constexpr Index model_length = 512;

/// A peak stands 6 dB above the valleys between it and any higher one.
constexpr double least_prominence = 2;

/// More than 90 dB below the strongest bin lie the errors of rounding and of 16-bit samples.
constexpr double faintest = 3e-5;

/// In one segment, noise strays this many medians above its median in one bin of thirty million.
constexpr double noise_reach = 4;

double floor_of(std::vector<double> magnitudes, Index segments) {
  const auto median = magnitudes.begin() + (std::ssize(magnitudes) - 1) / 2;
  std::ranges::nth_element(magnitudes, median);
  return std::max(std::ranges::max(magnitudes) * faintest, *median * (1 + noise_reach / std::sqrt(segments)));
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

 private:
  std::vector<double> window_;
};

bool stands_out(const std::vector<double>& magnitudes, Index peak) {
  for (const Index step : {-1, 1}) {
    for (Index k = peak + step; k >= 0 && k < std::ssize(magnitudes); k += step) {
      if (magnitudes[k] * least_prominence <= magnitudes[peak]) break;
      if (magnitudes[k] > magnitudes[peak] || (magnitudes[k] == magnitudes[peak] && k < peak)) return false;
    }
  }
  return true;
}

}  // namespace

std::vector<Peak> find_peaks(std::span<const double> frequencies, std::span<const double> values,
                             const SpectrumOptions& options, const PeakOptions& wanted) {
  const auto most = static_cast<std::size_t>(wanted.most);
  const ScalingRule rule = rule_of(options.scaling);
  const bool is_squared = !rule.is_root;
  std::vector<double> magnitudes;
  for (const double value : values) magnitudes.push_back(is_squared ? std::sqrt(value) : value);
  const double floor = floor_of(magnitudes, wanted.segments);

  const WindowResponse response(options.segments);
  const auto refined = [&](Index k) {
    if (k == 0 || k + 1 == std::ssize(values)) return Peak{frequencies[k], values[k]};
    const Index neighbour = magnitudes[k + 1] > magnitudes[k - 1] ? k + 1 : k - 1;
    const double offset = response.offset_for(magnitudes[neighbour] / magnitudes[k]);
    const double gain = rule.is_density ? 1 : response.at(0) / response.at(offset);
    return Peak{std::lerp(frequencies[k], frequencies[neighbour], offset),
                values[k] * gain * (is_squared ? gain : 1)};
  };

  std::vector<Index> bins;
  for (Index k = 0; k < std::ssize(values); ++k) {
    if (magnitudes[k] > floor && stands_out(magnitudes, k)) bins.push_back(k);
  }
  std::ranges::sort(bins, {}, [&](Index k) { return std::pair(-values[k], k); });

  // Taking the mean from a segment of tones leaves a small peak at zero.
  const auto is_artefact = [&](auto bin) {
    const bool is_at_zero = std::abs(frequencies[*bin]) < 1.5 * (frequencies[1] - frequencies[0]);
    return (options.detrend && is_at_zero && bin != bins.begin()) ||
           std::any_of(bins.begin(), bin, [&](Index stronger) {
             return magnitudes[*bin] <
                    least_prominence * magnitudes[stronger] * response.leakage(std::abs(*bin - stronger));
           });
  };
  std::vector<Peak> peaks;
  // Refining may change the order, so a few more take part.
  for (auto bin = bins.begin(); bin != bins.end() && peaks.size() < 2 * most + 8; ++bin) {
    const bool is_wanted = frequencies[*bin] >= wanted.lowest && frequencies[*bin] <= wanted.highest;
    if (is_wanted && !is_artefact(bin)) peaks.push_back(refined(*bin));
  }
  std::ranges::sort(peaks, {}, [](const Peak& peak) { return std::pair(-peak.value, peak.frequency); });
  peaks.resize(std::min(peaks.size(), most));
  return peaks;
}

}  // namespace argand::signal
