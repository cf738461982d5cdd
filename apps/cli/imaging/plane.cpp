#include "cli/imaging/plane.hpp"

#include "signal/imaging/log_magnitude.hpp"

namespace argand::cli {

io::Dataset brightness_of(const io::Dataset& picture) {
  io::Dataset grey({picture.shape()[0], picture.shape()[1]}, picture.number());
  io::with_reals(grey, [&]<class Real>(std::span<Real> values) {
    signal::brightness(picture.span<Real>(), io::channels_of_picture(picture.shape()), values);
  });
  return grey;
}

io::Dataset centered(const io::Dataset& spectrum, Measure measure) {
  io::Dataset result(spectrum.shape(), spectrum.number());
  io::with_reals(result, [&]<class Real>(std::span<Real> values) {
    switch (measure) {
      case Measure::decibels:
        return signal::centered_decibels(spectrum.span<std::complex<Real>>(), spectrum.shape()[1], values);
      case Measure::phase:
        return signal::centered_phase(spectrum.span<std::complex<Real>>(), spectrum.shape()[1], values);
    }
  });
  return result;
}

io::Dataset shaded(const io::Dataset& values, Measure measure) {
  io::Dataset greys = values.converted<float>(false);
  switch (measure) {
    case Measure::decibels:
      signal::shade_decibels(greys.span<float>());
      break;
    case Measure::phase:
      signal::shade_phase(greys.span<float>());
      break;
  }
  return greys;
}

}  // namespace argand::cli
