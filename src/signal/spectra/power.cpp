// Power is |X|² / (Σ w)², and density is |X|² / (rate · Σ w²), where X is the transform of a windowed
// segment. P. D. Welch (1967) averages them over overlapping segments.
#include <cmath>
#include <numbers>

#include "device/cpu/backend.hpp"
#include "signal/spectra/segments.hpp"

namespace argand::signal {
namespace {

void check(const SpectrumOptions& options) {
  hop_of(options.segments);
  check_rate(options.rate);
  rule_of(options.scaling);
}

/// How far the bins are turned to the right.
template <class T>
Index shift_of(const SpectrumOptions& options) {
  return !is_real<T> && options.centered ? options.segments.length / 2 : 0;
}

}  // namespace

// A real tone has half its power at the negative frequency, and a crest whose square is twice its power.
double gain_of(const SpectrumOptions& options, const WindowSums& window, bool has_mirror) {
  const ScalingRule rule = rule_of(options.scaling);
  const double gain =
      1 / std::sqrt(rule.is_density ? options.rate * window.squares : window.weights * window.weights);
  return gain * (!has_mirror ? 1 : rule.is_root ? 2 : std::numbers::sqrt2);
}

template <class T>
SegmentSteps power_steps(const SpectrumOptions& options) {
  check(options);
  const Index length = options.segments.length;
  const std::vector<double> weights = window(options.segments.window, length);
  WindowSums sums;
  for (const double weight : weights) sums.add(weight);
  std::vector<double> gains(bins_of<T>(options.segments), gain_of(options, sums, false));
  if (is_real<T>)
    std::fill(gains.begin() + 1, gains.begin() + (length + 1) / 2, gain_of(options, sums, true));
  return {.hop = hop_of(options.segments),
          .detrend = options.detrend,
          .window = weights,
          .shift = shift_of<T>(options) > 0,
          .gains = std::move(gains),
          .measure = fft::Measure::power};
}

template <class T>
std::vector<double> frequencies(const SpectrumOptions& options) {
  check(options);
  const Index length = options.segments.length;
  std::vector<double> values(bins_of<T>(options.segments));
  for (Index k = 0; k < std::ssize(values); ++k) {
    const Index cycles = is_real<T> || 2 * k < length ? k : k - length;
    values[(k + shift_of<T>(options)) % length] =
        static_cast<double>(cycles) * options.rate / static_cast<double>(length);
  }
  return values;
}

template <class T>
Shape spectrogram_shape(const Shape& series, const Segments& segments) {
  const Index hop = hop_of(segments);
  const Shape shape = spectra_shape(series, 0, bins_of<T>(segments));
  if (series[0] < segments.length) {
    fail(ErrorCode::invalid_argument, "a segment of {} frames is longer than the series, which has {}",
         segments.length, series[0]);
  }
  return with_rows(shape, (series[0] - segments.length) / hop + 1);
}

template <class T>
void spectrogram(const Device& device, const Source<T>& series, const Sink<RealOf<T>>& spectra,
                 const SpectrumOptions& options) {
  check(options);
  check_streams(series, spectra, spectrogram_shape<T>(series.shape(), options.segments));
  SegmentSteps steps = power_steps<T>(options);
  if (rule_of(options.scaling).is_root) steps.measure = fft::Measure::magnitude;
  Segmenter<T> cut(device, series, std::move(steps));
  fill_in_blocks(spectra, cut.block(), [&](Index first, const View<RealOf<T>>& block) {
    cut.transform(first, block.shape()[0], block);
  });
}

template <class T>
std::vector<double> welch(const Device& device, const Source<T>& series, const SpectrumOptions& options) {
  const Shape shape = spectrogram_shape<T>(series.shape(), options.segments);
  std::vector<double> sums(element_count(with_rows(shape, 1)));
  check_present(series);
  SegmentSteps steps = power_steps<T>(options);
  const bool is_summed = steps.sums = device::CpuBackend::of(device) == nullptr;
  Segmenter<T> cut(device, series, std::move(steps));
  AlignedArray<RealOf<T>> block(std::ssize(sums) * (is_summed ? 1 : std::min(cut.block(), shape[0])));
  for (Index first = 0; first < shape[0]; first += cut.block()) {
    const Index count = std::min(cut.block(), shape[0] - first);
    const Index rows = is_summed ? 1 : count;
    cut.transform(first, count, View(block.data(), with_rows(shape, rows)));
    const RealOf<T>* value = block.data();
    for (Index row = 0; row < rows; ++row) {
      for (double& sum : sums) sum += *value++;
    }
  }
  const bool takes_root = rule_of(options.scaling).is_root;
  for (double& sum : sums) {
    sum /= static_cast<double>(shape[0]);
    if (takes_root) sum = std::sqrt(sum);
  }
  return sums;
}

#define ARGAND_INSTANTIATE(T)                                                           \
  template SegmentSteps power_steps<T>(const SpectrumOptions&);                         \
  template std::vector<double> frequencies<T>(const SpectrumOptions&);                  \
  template Shape spectrogram_shape<T>(const Shape&, const Segments&);                   \
  template void spectrogram<T>(const Device&, const Source<T>&, const Sink<RealOf<T>>&, \
                               const SpectrumOptions&);                                 \
  template std::vector<double> welch<T>(const Device&, const Source<T>&, const SpectrumOptions&)
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
