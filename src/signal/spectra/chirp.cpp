#include "signal/spectra/chirp.hpp"

#include <cmath>
#include <numbers>

namespace argand::signal {
namespace {

/// A block of a stream fills a transform of this length, or is several times its bins.
constexpr Index least_period = 1 << 15;
constexpr Index blocks_per_bins = 3;

template <class Real>
std::vector<std::complex<Real>> chirp_of(Index length, double step) {
  std::vector<std::complex<Real>> chirp(length);
  for (Index n = 0; n < length; ++n) chirp[n] = turned_back(static_cast<double>(n * n), step / 2);
  return chirp;
}

/// With conj(c[m]) for m from 1 − points to bins − 1, round the period.
template <class Complex>
fft::Convolution<Complex> chirp_convolution(const Device& device, const std::vector<Complex>& chirp,
                                            Index lines, Index points, Index bins, Index period) {
  std::vector<Complex> kernel(period);
  for (Index m = 1 - points; m < bins; ++m) kernel[(m + period) % period] = std::conj(chirp[std::abs(m)]);
  return {device,
          View(kernel, {1, period}),
          {.shape = {lines, period}, .axes = {1}, .mode = fft::Mode::circular}};
}

}  // namespace

std::complex<double> turned_back(double count, double turns) {
  const double product = count * turns;
  return std::polar(
      1.0, -2 * std::numbers::pi * (product - std::round(product) + std::fma(count, turns, -product)));
}

// Each factor is the product of two from short tables, so it has neither a sine's cost nor a recurrence's
// error.
template <class Real>
void turn_progressively(std::span<std::complex<Real>> values, double turns) {
  constexpr Index run = 64;
  if (turns == 0) return;
  std::complex<Real> fine[run];
  for (Index n = 0; n < run; ++n) fine[n] = turned_back(static_cast<double>(n), turns);
  for (Index first = 0; first < std::ssize(values); first += run) {
    const auto coarse = static_cast<std::complex<Real>>(turned_back(static_cast<double>(first), turns));
    for (Index n = 0; n < std::min(run, std::ssize(values) - first); ++n)
      values[first + n] = times(values[first + n], times(coarse, fine[n]));
  }
}

template <class Real>
ChirpTransform<Real>::ChirpTransform(const Device& device, Index lines, Index points, Index bins, double step)
    : lines_(lines),
      points_(points),
      bins_(bins),
      period_(round_length(points + bins - 1)),
      chirp_(chirp_of<Real>(std::max(points, bins), step)),
      values_(lines * period_),
      convolution_(chirp_convolution(device, chirp_, lines, points, bins, period_)) {}

template <class Real>
void ChirpTransform<Real>::run(double first) {
  const auto multiply_by_chirp = [&](Complex* values, Index count) {
    for (Index n = 0; n < count; ++n) values[n] = times(values[n], chirp_[n]);
  };
  for (Index number = 0; number < lines_; ++number) {
    turn_progressively(std::span(line(number), points_), first);
    multiply_by_chirp(line(number), points_);
    std::fill_n(line(number) + points_, period_ - points_, Complex{});
  }
  convolution_.apply(values_, values_);
  for (Index number = 0; number < lines_; ++number) multiply_by_chirp(line(number), bins_);
}

template <class T>
StreamedChirp<T>::StreamedChirp(const Device& device, Index frames, Index channels, Index bins, double first,
                                double step)
    : frames_(frames),
      channels_(channels),
      bins_(bins),
      first_(first),
      step_(step),
      block_(std::min(frames, std::max(least_period - bins + 1, blocks_per_bins * bins))),
      chirp_(device, channels, block_, bins, step) {}

template <class T>
std::vector<std::complex<double>> StreamedChirp<T>::transform(const Source<T>& series, Index start,
                                                              const Weight& weight,
                                                              std::span<SampleSums> sums) {
  std::vector<std::complex<double>> spectrum(bins_ * channels_);
  std::vector<std::complex<double>> delays(bins_);
  std::vector<RealOf<T>> weights(block_, 1);
  BlockReader<T> reader(series, block_);
  for (Index done = 0; done < frames_; done += block_) {
    const Index count = std::min(block_, frames_ - done);
    const View<const T> rows = reader.read(start + done, count);
    for (Index n = 0; weight && n < count; ++n) weights[n] = static_cast<RealOf<T>>(weight(done + n));
    for (Index channel = 0; channel < channels_; ++channel) {
      const T* samples = rows.data() + channel * channels_at(rows, 1).second;
      SampleSums own = sums.empty() ? SampleSums() : sums[channel];
      for (Index n = 0; n < count; ++n) {
        const T sample = samples[n * rows.strides()[0]];
        own.values += static_cast<std::complex<double>>(sample);
        own.squares += std::norm(sample);
        chirp_.line(channel)[n] = sample * weights[n];
      }
      std::fill_n(chirp_.line(channel) + count, block_ - count, 0);
      if (!sums.empty()) sums[channel] = own;
    }
    chirp_.run(first_);
    const auto delay = static_cast<double>(done);
    std::ranges::fill(delays, turned_back(delay, first_));
    turn_progressively<double>(delays, -std::arg(turned_back(delay, step_)) / (2 * std::numbers::pi));
    for (Index channel = 0; channel < channels_; ++channel) {
      for (Index k = 0; k < bins_; ++k)
        spectrum[k * channels_ + channel] += times<double>(chirp_.line(channel)[k], delays[k]);
    }
  }
  return spectrum;
}

template <class T>
void chirp_z(const Device& device, const Source<T>& series, const View<std::complex<RealOf<T>>>& spectrum,
             const ChirpOptions& options) {
  using Complex = std::complex<RealOf<T>>;
  check_rate(options.rate);
  if (!std::isfinite(options.first) || !std::isfinite(options.step))
    fail(ErrorCode::invalid_argument, "frequencies cannot start at {} and lie {} apart", options.first,
         options.step);
  const Index bins = spectrum.shape().empty() ? 0 : spectrum.shape()[0];
  check_streams(series, Sink<Complex>(spectrum), series_with_rows(series.shape(), bins));
  if (bins == 0) return;
  StreamedChirp<T> chirp(device, series.shape()[0], channels_at(spectrum, 1).first, bins,
                         options.first / options.rate, options.step / options.rate);
  const std::vector<std::complex<double>> sums = chirp.transform(series, 0, {});
  const std::vector<Complex> rounded(sums.begin(), sums.end());
  copy_samples(View(rounded, spectrum.shape()), spectrum);
}

template class ChirpTransform<float>;
template class ChirpTransform<double>;

#define ARGAND_INSTANTIATE(T)                                                                     \
  template class StreamedChirp<T>;                                                                \
  template void chirp_z<T>(const Device&, const Source<T>&, const View<std::complex<RealOf<T>>>&, \
                           const ChirpOptions&)
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
