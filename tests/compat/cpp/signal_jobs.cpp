// argand/realtime.hpp, argand/imaging.hpp, and what argand/signal.hpp gained with them.
#include <argand/imaging.hpp>
#include <argand/realtime.hpp>
#include <numbers>

#include "check.hpp"

namespace {

using argand::View;
using Complex = std::complex<double>;
using Reals = std::vector<double>;
namespace signal = argand::signal;

/// A quarter of the rate, with an amplitude of 1.
Reals tone(int frames) {
  Reals values(frames);
  for (int i = 0; i < frames; ++i) values[i] = std::cos(std::numbers::pi / 2 * (i + 0.5));
  return values;
}

void real_time() {
  const Reals taps{1, 0.5};
  signal::Convolver<double> convolver(View(taps, {2}),
                                      signal::ConvolverOptions{.channels = 1, .longest = 9, .fade = 0});
  Reals block{2, 0};
  convolver.process(View(block, {2}), View(block, {2}));
  check(near(block[1], 1), "a convolver");
  convolver.reset();
  convolver.set_response(View(taps.data(), {1}));
  double* channels[]{block.data()};
  convolver.process(channels, channels, 2);
  check(convolver.warm_up() >= 0 && near(block[0], 2), "another response");

  signal::StreamingStft<double> forward({.length = 8}, 1);
  signal::StreamingIstft<double> back({.length = 8}, 1);
  Reals frames = tone(16);
  std::vector<Complex> spectra(20);
  check(forward.process(View(frames, {16}), View(spectra, {4, 5})) == 4, "streamed segments");
  check(back.process(View(spectra, {4, 5}), View(frames, {16})) == 4 && near(frames[8], tone(1)[0]),
        "their inverse");
}

void spectra(const argand::Device& cpu) {
  const Reals x = tone(4096);
  const View<const double> series(x, {4096});
  const signal::CrossSpectra both =
      signal::cross_spectra<double>(cpu, series, series, {.scaling = signal::Scaling::power});
  check(near(both.input[64], 0.5) && near(both.output[64], 0.5) && near(both.cross[64], 0.5),
        "cross-spectra");
  check(near(both.coherence()[64], 1) && near(both.h1()[64], 1) && near(both.h2()[64], 1), "the estimators");

  const std::vector<signal::FrequencyBand> bands = signal::octave_bands(1, {.lowest = 1000, .highest = 1000});
  check(near(signal::band_rms<double>(cpu, series, bands, 4000)[0], std::sqrt(0.5), 1e-3), "a band's level");

  const signal::MelOptions mels{
      .segments = {.length = 64}, .rate = 4000, .bands = 3, .lowest = 0, .highest = 2000, .htk = false};
  Reals powers(argand::element_count(signal::mel_shape({4096}, mels)));
  signal::mel_spectrogram<double>(cpu, series, View(powers, {129, 3}), mels);
  check(signal::mel_frequencies(mels).size() == 3 && powers[31] > powers[30], "mels");

  std::vector<Complex> bins(2);
  signal::chirp_z<double>(cpu, series, View(bins, {2}),
                          signal::ChirpOptions{.first = 0, .step = 1, .rate = 4});
  check(near(std::abs(bins[1]), 2048), "the chirp-z transform");
}

void filters(const argand::Device& cpu) {
  const Reals x = tone(4096);
  const View<const double> series(x, {4096});
  Reals y(8192);
  const View<double> result(y.data(), {4096});
  std::vector<Complex> turning(4096);
  signal::analytic<double>(cpu, series, View(turning, {4096}));
  signal::envelope<double>(cpu, series, result);
  check(near(turning[0], std::polar(1.0, std::numbers::pi / 4)) && near(y[7], 1), "the analytic signal");

  const signal::ResampleOptions rates{.from = 1, .to = 2, .edge = signal::Edge::reflect};
  signal::resample<double>(cpu, series, View(y, signal::resample_shape({4096}, rates)), rates);
  check(near(y[7], 1), "resampling");

  signal::butterworth(cpu, signal::Source<double>(series), signal::Sink<double>(result), {.cutoff = 0.25});
  check(near(y[0], 0.5), "a streamed Butterworth filter");
  signal::gaussian(cpu, signal::Source<double>(series), signal::Sink<double>(result), {.sigmas = {0}});
  check(near(y[0], x[0]), "a sigma for each axis");
  const Reals taps{1, 0};
  signal::convolve<double>(cpu, series, View(taps, {2}), View(y.data(), {4097}), {.correlate = true});
  check(near(y[0], 0) && near(y[1], x[0]), "correlation");
}

void imaging(const argand::Device& cpu) {
  Reals spot(64);
  spot[30] = 1;
  Reals other(64);
  const View<const double> image(spot, {64});
  signal::translate<double>(cpu, image, View(other, {64}), {2}, signal::Edge::zero);
  const signal::Registration found = signal::find_shift<double>(cpu, image, View(other, {64}));
  check(near(found.shift[0], -2, 0.05) && found.match > 0.9, "registration");

  const Reals psf{0, 1, 0};
  signal::wiener<double>(cpu, image, View(psf, {3}), View(other, {64}),
                         signal::WienerOptions{.balance = 0, .edge = signal::Edge::wrap});
  check(near(other[30], 1), "Wiener's filter");
  signal::richardson_lucy<double>(cpu, image, View(psf, {3}), View(other, {64}),
                                  signal::RichardsonLucyOptions{.iterations = 2, .edge = signal::Edge::zero});
  check(near(other[30], 1), "Richardson and Lucy's iteration");
  const signal::RadialSpectrum rings = signal::radial_spectrum<double>(cpu, image, "boxcar");
  check(near(rings.frequencies[16], 0.25) && near(rings.density[16], 1.0 / 64), "a radial spectrum");
}

}  // namespace

int main() {
  const argand::Device cpu = argand::Device::open("cpu");
  real_time();
  spectra(cpu);
  filters(cpu);
  imaging(cpu);
}
