// A transform of any length N as a convolution (Bluestein, 1970). With the chirp c[n] = e^(-πi·n²/N),
//
//     X[k] = c[k] · Σ_n (x[n]·c[n]) · conj(c[k - n]).
#include "fft/gpu/algebra/bluestein.hpp"

#include <fmt/core.h>

#include "argand/fft.hpp"
#include "fft/gpu/algebra/steps.hpp"
#include "fft/roots.hpp"

namespace argand::fft::algebra {
namespace {

Values chirp_of(Index length) {
  const Roots<double> roots(2 * length);
  Values chirp(length);
  for (Index n = 0, square = 0; n < length; square = (square + 2 * n++ + 1) % (2 * length))
    chirp[n] = roots[square];
  return chirp;
}

/// The spectrum of conj(c), wrapped round the period, with the 1/period of the transform back.
Values chirp_spectrum(Index length, Index wanted, Index period) {
  const Values chirp = chirp_of(length);
  Values filter(period);
  for (Index n = 0; n < length; ++n) filter[(period - n) % period] = std::conj(chirp[n]);
  for (Index n = 0; n < wanted; ++n) filter[n] = std::conj(chirp[n]);
  Plan<double>(Device::open("cpu"), {.shape = {period}, .norm = Norm::forward}).forward(filter, filter);
  return filter;
}

}  // namespace

Reduction bluestein(Index length, Index wanted, Index period) {
  const Step chirp =
      times("chirp", Table{fmt::format("chirp {}", length), length, [=] { return chirp_of(length); }});
  return {.way_in = {chirp, padded(period)},
          .length = period,
          .way_out = {cropped(wanted), chirp},
          .filter = Table{fmt::format("filter {} {}", length, wanted), period,
                          [=] { return chirp_spectrum(length, wanted, period); }}};
}

}  // namespace argand::fft::algebra
