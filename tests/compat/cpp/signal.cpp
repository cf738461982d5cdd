// Spectra, convolution and filters. The expected values follow from the definitions.
#include <algorithm>
#include <argand/signal.hpp>
#include <cmath>
#include <numbers>
#include <vector>

#include "check.hpp"

namespace sig = argand::signal;
using argand::ErrorCode;
using argand::Shape;
using argand::View;

namespace {

argand::Device cpu() { return argand::Device::open("cpu"); }

/// 64 frames of a cosine of height 3 with a period of 4 frames, above a mean of 1.
template <class T>
std::vector<T> tone() {
  std::vector<T> series;
  while (series.size() < 64) series.insert(series.end(), {T(4), T(1), T(-2), T(1)});
  return series;
}

void windows() {
  for (const char* name : {"hann", "hamming", "blackman", "blackmanharris", "nuttall", "flattop", "bartlett",
                           "boxcar", "tukey:0.5", "kaiser:8"}) {
    check(near(sig::window(name, 8)[4], 1), "each window peaks in its middle");
  }
  check(near(sig::window("hann", 4)[1], 0.5), "windows are periodic");
  check(throws(ErrorCode::invalid_argument, [] { sig::window("bay", 8); }), "an unknown window");
  const sig::Segments usual;
  check(usual.length == 256 && !usual.overlap && usual.window == "hann", "the default segments");
}

template <class T>
void spectra() {
  using Real = sig::RealOf<T>;
  constexpr bool is_real = std::is_same_v<T, Real>;
  const std::vector<T> series = tone<T>();
  const sig::Segments segments{.length = 16, .overlap = 8, .window = "hann"};
  sig::SpectrumOptions options{.segments = segments,
                               .rate = 32,
                               .scaling = sig::Scaling::amplitude,
                               .detrend = true,
                               .centered = false};
  const double height = is_real ? 3 : 1.5;
  const double power = is_real ? 4.5 : 2.25;
  const auto bin = [&](int number) { return sig::welch<T>(cpu(), View(series, {64}), options)[number]; };
  check(sig::frequencies<T>(options)[4] == 8 && near(bin(4), height) && near(bin(0), 0), "an amplitude");
  options.scaling = sig::Scaling::density;
  check(near(bin(4), power / 3), "a density");
  options.scaling = sig::Scaling::power;
  options.detrend = false;
  check(near(bin(4), power) && near(bin(0), 1), "a power");

  const Shape shape = sig::spectrogram_shape<T>({64}, segments);
  check(shape == Shape{7, is_real ? 9 : 16}, "spectrogram_shape");
  const sig::Source<T> source({64}, [&](std::int64_t first, const View<T>& block) {
    std::copy_n(series.begin() + first, block.shape()[0], block.data());
  });
  std::int64_t done = 0;
  const sig::Sink<Real> sink(shape, [&](std::int64_t first, const View<const Real>& block) {
    check(first == done && near(block.data()[4], power), "a block of a spectrogram");
    done += block.shape()[0];
  });
  sig::spectrogram<T>(cpu(), source, sink, options);
  check(done == 7 && source.shape() == Shape{64}, "a streamed spectrogram");
  options.centered = true;
  check(sig::frequencies<T>(options)[0] == (is_real ? 0 : -16), "centred bins");

  const Shape whole = sig::stft_shape<T>({64}, segments);
  std::vector<std::complex<Real>> bins(argand::element_count(whole));
  sig::stft<T>(cpu(), View(series, {64}), View(bins, whole), segments);
  check(whole[0] == 9 && near(bins[2 * whole[1] + 4], 1.5), "stft");
  std::vector<T> back(64);
  sig::istft<T>(cpu(), View(bins, whole), View(back, {64}), segments);
  check(near(back[0], 4) && near(back[62], -2), "istft");
}

template <class T>
void convolution(const sig::ConvolveOptions& options, const std::vector<double>& expected) {
  const std::vector<T> values{1, 2, 4, 8};
  const std::vector<T> kernel{0, 0, 0, 0, 1};
  const Shape shape = sig::convolve_shape({4}, {5}, options);
  std::vector<T> result(argand::element_count(shape));
  sig::convolve<T>(cpu(), View(values, {4}), View(kernel, {5}), View(result, shape), options);
  check(std::equal(result.begin(), result.end(), expected.begin(), expected.end(),
                   [](T a, double b) { return near(a, b); }),
        "a convolution");
}

template <class Real>
void filters() {
  // Reflected at both ends, it goes on as it is: a quarter of a cycle for each sample.
  std::vector<Real> wave;
  while (wave.size() < 64) wave.insert(wave.end(), {1, -1, -1, 1});
  std::vector<Real> result(64);
  const auto gain = [&](const sig::ButterworthOptions& options) {
    sig::butterworth<Real>(cpu(), View(wave, {64}), View(result, {64}), options);
    return result[32];
  };
  check(near(gain({.cutoff = 0.125}), 1 / std::sqrt(257.0)), "a low pass of order 4 by default");
  check(near(gain({.axes = {0}, .band = sig::Band::highpass, .cutoff = 3, .order = 1, .rate = 16}), 0.8),
        "a high pass");
  check(near(gain({.band = sig::Band::bandpass, .cutoff = 0.2, .upper_cutoff = 0.3125}), 1), "a band pass");
  check(near(gain({.band = sig::Band::notch, .cutoff = 0.2, .upper_cutoff = 0.3125}), 0), "a notch");
  check(near(gain({.band = sig::Band::lowpass, .cutoff = 0.25}), std::sqrt(0.5)), "the gain at a cutoff");

  const double blurred = std::exp(-std::numbers::pi * std::numbers::pi / 8);
  sig::gaussian<Real>(cpu(), View(wave, {64}), View(result, {64}));
  check(near(result[32], blurred, 1e-4), "a Gaussian of one sample by default");
  sig::gaussian<Real>(cpu(), View(wave, {64}), View(result, {64}), {.axes = {-1}, .sigma = 2});
  check(near(result[32], std::pow(blurred, 4), 1e-4), "a wider one");
}

template <class T>
void everything() {
  using argand::fft::Mode;
  spectra<T>();
  convolution<T>({}, {0, 0, 0, 0, 1, 2, 4, 8});
  convolution<T>({.axes = {0}, .mode = Mode::same, .edge = sig::Edge::zero}, {0, 0, 1, 2});
  convolution<T>({.mode = Mode::same, .edge = sig::Edge::wrap}, {4, 8, 1, 2});
  convolution<T>({.mode = Mode::same, .edge = sig::Edge::reflect}, {2, 1, 1, 2});
  convolution<T>({.mode = Mode::same, .edge = sig::Edge::nearest}, {1, 1, 1, 2});
}

}  // namespace

int main() {
  windows();
  everything<float>();
  everything<double>();
  everything<std::complex<float>>();
  everything<std::complex<double>>();
  filters<float>();
  filters<double>();
}
