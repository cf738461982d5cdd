// Power is |X|² / (Σ w)², and density is |X|² / (rate · Σ w²), where X is the transform of a windowed
// segment. P. D. Welch (1967) averages them over overlapping segments.
#include <cmath>
#include <numeric>

#include "signal/segments.hpp"

namespace argand::signal {
namespace {

void check(const SpectrumOptions& options) {
  hop_of(options.segments);
  if (!(options.rate > 0) || std::isinf(options.rate)) {
    fail(ErrorCode::invalid_argument, "the rate must be a positive number, not {}", options.rate);
  }
  rule_of(options.scaling);
}

/// How far the bins are turned to the right.
template <class T>
Index shift_of(const SpectrumOptions& options) {
  return !is_real<T> && options.centered ? options.segments.length / 2 : 0;
}

/// What multiplies |X|² in each bin. A real tone has half its power at the negative frequency, and a crest
/// whose square is twice its power.
template <class T>
std::vector<RealOf<T>> scales_of(const Segmenter<T>& cut, const SpectrumOptions& options) {
  const double sum = std::reduce(cut.window.begin(), cut.window.end());
  const double energy = std::inner_product(cut.window.begin(), cut.window.end(), cut.window.begin(), 0.0);
  const ScalingRule rule = rule_of(options.scaling);
  const double scale = 1 / (rule.is_density ? options.rate * energy : sum * sum);
  std::vector<RealOf<T>> scales(cut.bins, static_cast<RealOf<T>>(scale));
  for (Index k = 1; is_real<T> && 2 * k < cut.length; ++k) scales[k] *= rule.is_root ? 4 : 2;
  return scales;
}

template <class Real>
void store_squares(const std::complex<Real>* bins, const Real* scales, Index count, Real* target,
                   Index step) {
  const auto* parts = reinterpret_cast<const Real*>(bins);
  const auto square = [&](Index k) {
    return (parts[2 * k] * parts[2 * k] + parts[2 * k + 1] * parts[2 * k + 1]) * scales[k];
  };
  if (step == 1) {  // By itself, this loop is vectorised.
    for (Index k = 0; k < count; ++k) target[k] = square(k);
  } else {
    for (Index k = 0; k < count; ++k) target[k * step] = square(k);
  }
}

/// Amplitudes are left squared unless `is_final`.
template <class T>
void compute_spectra(const Device& device, const Source<T>& series, const SpectrumOptions& options,
                     bool is_final, const Sink<RealOf<T>>& spectra) {
  using Real = RealOf<T>;
  check(options);
  check_streams(series, spectra, spectrogram_shape<T>(series.shape(), options.segments));
  Segmenter<T> cut(device, options.segments, spectra.shape()[0]);
  const std::vector<Real> scales = scales_of(cut, options);
  const bool takes_root = is_final && rule_of(options.scaling).is_root;
  const Index shift = shift_of<T>(options);
  const Index rest = cut.bins - shift;
  cut.run(series, 0, options.detrend, spectra, [&](const std::complex<Real>* bins, Real* target, Index step) {
    store_squares(bins, scales.data(), rest, target + shift * step, step);
    store_squares(bins + rest, scales.data() + rest, shift, target, step);
    for (Index k = 0; takes_root && k < cut.bins; ++k) target[k * step] = std::sqrt(target[k * step]);
  });
}

}  // namespace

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
  compute_spectra<T>(device, series, options, true, spectra);
}

template <class T>
std::vector<double> welch(const Device& device, const Source<T>& series, const SpectrumOptions& options) {
  const Shape shape = spectrogram_shape<T>(series.shape(), options.segments);
  std::vector<double> sums(element_count(with_rows(shape, 1)));
  const auto add = [&](Index, const View<const RealOf<T>>& block) {
    const RealOf<T>* value = block.data();
    for (Index segment = 0; segment < block.shape()[0]; ++segment) {
      for (double& sum : sums) sum += *value++;
    }
  };
  compute_spectra<T>(device, series, options, false, {shape, add});
  const bool takes_root = rule_of(options.scaling).is_root;
  for (double& sum : sums) {
    sum /= static_cast<double>(shape[0]);
    if (takes_root) sum = std::sqrt(sum);
  }
  return sums;
}

#define ARGAND_INSTANTIATE(T)                                                           \
  template std::vector<double> frequencies<T>(const SpectrumOptions&);                  \
  template Shape spectrogram_shape<T>(const Shape&, const Segments&);                   \
  template void spectrogram<T>(const Device&, const Source<T>&, const Sink<RealOf<T>>&, \
                               const SpectrumOptions&);                                 \
  template std::vector<double> welch<T>(const Device&, const Source<T>&, const SpectrumOptions&)
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
