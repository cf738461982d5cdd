// A transform of any length N as a convolution (Bluestein, 1970). With the chirp c[n] = e^(-πi·n²/N),
//
//     X[k] = c[k] · Σ_n (x[n]·c[n]) · conj(c[k - n]).
//
// The sum is done by two transforms of a smooth length M ≥ 2N - 1. The second is an inverse, computed as the
// conjugate of a forward transform of the conjugate, so the two share their shaders and twiddles.
#include "fft/gpu/raster/bluestein.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "argand/fft.hpp"
#include "fft/factors.hpp"
#include "fft/gpu/raster/stockham.hpp"
#include "fft/roots.hpp"

namespace argand::fft::raster {
namespace {

using Wide = std::complex<double>;

/// The cheapest length that holds the convolution.
Index padded_length(Index length) {
  const Index least = 2 * length - 1;
  const auto power_of_two = static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(least)));
  return std::ranges::min(seven_smooth_between(least, power_of_two), {},
                          [&](Index padded) { return padded * stockham_cost(padded); });
}

std::vector<Wide> chirp_of(Index length) {
  const Roots<float> roots(2 * length);
  std::vector<Wide> chirp(length);
  for (Index n = 0; n < length; ++n) chirp[n] = roots.wide(n * n % (2 * length));
  return chirp;
}

/// The spectrum of conj(c), wrapped round, with the inverse transform's 1/M. It is computed in f64, so that
/// it is rounded only once.
std::vector<Wide> filter_of(Index length, Index padded) {
  const std::vector<Wide> chirp = chirp_of(length);
  std::vector<Wide> filter(padded);
  for (Index n = 0; n < length; ++n) filter[n] = filter[(padded - n) % padded] = std::conj(chirp[n]);
  Plan<double>(Device::open("cpu"), {.shape = {padded}, .norm = Norm::forward}).forward(filter, filter);
  return filter;
}

Table narrowed(const std::vector<Wide>& values) { return {values.begin(), values.end()}; }

}  // namespace

Lines complex_transform(const Lines& signal) {
  const Index length = signal.length();
  if (is_smooth(length, max_radix)) return stockham(signal);

  const Index padded = padded_length(length);
  const Formula chirp =
      table(fmt::format("chirp {}", length), {length}, [=] { return narrowed(chirp_of(length)); });
  const Formula filter =
      table(fmt::format("filter {}", length), {padded}, [=] { return narrowed(filter_of(length, padded)); });
  const Lines spectrum = stockham(signal.times("chirp", chirp).resized(padded)).times("filter", filter);
  return stockham(spectrum.conjugated()).conjugated().resized(length).times("chirp", chirp);
}

}  // namespace argand::fft::raster
