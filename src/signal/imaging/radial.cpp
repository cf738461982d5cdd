#include <cmath>
#include <numeric>

#include "argand/imaging.hpp"
#include "signal/imaging/grid.hpp"

namespace argand::signal {

template <class Real>
RadialSpectrum radial_spectrum(const Device& device, const View<const Real>& image, std::string_view window) {
  check_image(image, "the image");
  const Shape& shape = image.shape();
  const AxisTables windows = windows_for(shape, window);
  const fft::Plan<Real> plan(device, {.shape = shape, .kind = fft::Kind::real});
  const AlignedArray<std::complex<Real>> spectrum = spectrum_by(plan, faded(image, windows));

  const Index shortest = std::ranges::min(shape);
  RadialSpectrum rings{{}, std::vector<double>(shortest / 2 + 1)};
  std::vector<double> counts(rings.density.size());
  const AxisTables squares =
      tables_of_frequencies(shape, [](double frequency) { return frequency * frequency; });
  for_each_element(squares, 0, std::plus(), [&](Index bin, double square) {
    const Index ring = std::llround(std::sqrt(square) * static_cast<double>(shortest));
    if (ring >= std::ssize(counts)) return;
    const double copies = copies_of_bin(bin % plan.spectrum_shape().back(), shape.back());
    rings.density[ring] += copies * std::norm(std::complex<double>(spectrum[bin]));
    counts[ring] += copies;
  });

  double energy = 1;
  for (const std::vector<double>& weights : windows)
    energy *= std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
  for (std::size_t ring = 0; ring < counts.size(); ++ring) {
    rings.frequencies.push_back(static_cast<double>(ring) / static_cast<double>(shortest));
    rings.density[ring] /= counts[ring] * energy;
  }
  return rings;
}

template RadialSpectrum radial_spectrum(const Device&, const View<const float>&, std::string_view);
template RadialSpectrum radial_spectrum(const Device&, const View<const double>&, std::string_view);

}  // namespace argand::signal
