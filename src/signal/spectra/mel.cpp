// Each band is a triangle over the bins, from its lower neighbour's top to its upper neighbour's, with an
// area of 1. The tops are evenly spaced in mels. Slaney's (Auditory Toolbox, 1998) are linear up to 1 kHz,
// and logarithmic above.
#include <cmath>

#include "signal/spectra/segments.hpp"

namespace argand::signal {
namespace {

constexpr double knee_hertz = 1000;
constexpr double knee_mels = 15;
/// Above the knee, 27 mels make a factor of 6.4.
double mels_per_neper() { return 27 / std::log(6.4); }

double to_mels(double hertz, bool htk) {
  if (htk) return std::log1p(hertz / 700);  // The factor does not change the spacing.
  return hertz < knee_hertz ? hertz * knee_mels / knee_hertz
                            : knee_mels + mels_per_neper() * std::log(hertz / knee_hertz);
}

double to_hertz(double mels, bool htk) {
  if (htk) return 700 * std::expm1(mels);
  return mels < knee_mels ? mels * knee_hertz / knee_mels
                          : knee_hertz * std::exp((mels - knee_mels) / mels_per_neper());
}

/// The tops of the triangles, with the outer feet of the first and the last.
std::vector<double> corners_of(const MelOptions& options) {
  check_rate(options.rate);
  const double highest = options.highest.value_or(options.rate / 2);
  if (options.bands < 1 || options.bands > (1 << 16))
    fail(ErrorCode::invalid_argument, "there cannot be {} mel bands", options.bands);
  if (!(options.lowest >= 0 && options.lowest < highest && highest <= options.rate / 2)) {
    fail(ErrorCode::invalid_argument,
         "mel bands rise between 0 and {} (half the rate), and not from {} to {}", options.rate / 2,
         options.lowest, highest);
  }
  std::vector<double> corners;
  for (Index i = 0; i <= options.bands + 1; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(options.bands + 1);
    corners.push_back(to_hertz(
        std::lerp(to_mels(options.lowest, options.htk), to_mels(highest, options.htk), share), options.htk));
  }
  return corners;
}

}  // namespace

template <class Real>
struct MelTriangle {
  MelTriangle(const double* corners, double step, Index bins)
      : first(static_cast<Index>(std::ceil(corners[0] / step))) {
    for (Index k = first; k < bins && static_cast<double>(k) * step < corners[2]; ++k) {
      const double frequency = static_cast<double>(k) * step;
      const double height = std::min((frequency - corners[0]) / (corners[1] - corners[0]),
                                     (corners[2] - frequency) / (corners[2] - corners[1]));
      weights.push_back(static_cast<Real>(height * 2 / (corners[2] - corners[0])));
    }
  }

  [[nodiscard]] Real sum(const Real* powers, Index stride) const {
    Real total = 0;
    for (Index k = 0; k < std::ssize(weights); ++k) total += weights[k] * powers[(first + k) * stride];
    return total;
  }

  Index first;
  std::vector<Real> weights;
};

std::vector<double> mel_frequencies(const MelOptions& options) {
  const std::vector<double> corners = corners_of(options);
  return {corners.begin() + 1, corners.end() - 1};
}

Shape mel_shape(const Shape& series, const MelOptions& options) {
  const Index hop = hop_of(options.segments);
  const Shape shape = spectra_shape(series, 0, std::ssize(mel_frequencies(options)));
  return with_rows(shape, (series[0] - options.segments.length % 2) / hop + 1);
}

template <class Real>
void mel_spectrogram(const Device& device, const Source<Real>& series, const Sink<Real>& spectra,
                     const MelOptions& options) {
  check_streams(series, spectra, mel_shape(series.shape(), options));
  const Index length = options.segments.length;
  const Index bins = bins_of<Real>(options.segments);
  const Index channels = element_count(with_rows(series.shape(), 1));
  const std::vector<double> corners = corners_of(options);
  std::vector<MelTriangle<Real>> triangles;
  for (Index band = 0; band < options.bands; ++band)
    triangles.emplace_back(&corners[band], options.rate / static_cast<double>(length), bins);

  Segmenter<Real> cut(device, series,
                      {.hop = hop_of(options.segments),
                       .lead = length / 2,
                       .window = window(options.segments.window, length),
                       .measure = fft::Measure::power,
                       .block = cached_block(device, length, channels)});
  AlignedArray<Real> powers(cut.block() * bins * channels);
  fill_in_blocks(spectra, cut.block(), [&](Index first, const View<Real>& block) {
    cut.transform(first, block.shape()[0],
                  View(powers.data(), spectra_shape(series.shape(), block.shape()[0], bins)));
    for (Index row = 0; row < block.shape()[0]; ++row) {
      for (Index channel = 0; channel < channels; ++channel) {
        Real* target = block.data() + row * block.strides()[0] + channel * channels_at(block, 2).second;
        for (Index band = 0; band < options.bands; ++band)
          target[band * block.strides()[1]] =
              triangles[band].sum(&powers[row * bins * channels + channel], channels);
      }
    }
  });
}

template void mel_spectrogram(const Device&, const Source<float>&, const Sink<float>&, const MelOptions&);
template void mel_spectrogram(const Device&, const Source<double>&, const Sink<double>&, const MelOptions&);

}  // namespace argand::signal
