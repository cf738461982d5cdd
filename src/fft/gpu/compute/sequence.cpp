// A transform of any length N as a convolution (Bluestein, 1970). With the chirp c[n] = e^(-πi·n²/N),
//
//     X[k] = c[k] · Σ_n (x[n]·c[n]) · conj(c[k - n]).
#include "fft/gpu/compute/sequence.hpp"

#include <fmt/core.h>

#include "fft/gpu/compute/lengths.hpp"
#include "fft/roots.hpp"

namespace argand::fft::compute {
namespace {

Values chirp_of(Index length) {
  const Roots<double> roots(2 * length);
  Values chirp(length);
  for (Index n = 0, square = 0; n < length; square = (square + 2 * n++ + 1) % (2 * length))
    chirp[n] = roots[square];
  return chirp;
}

}  // namespace

Sequence through_chirps(const Sequence& sequence, Index length, kernel::Builder& builder, Tables& tables) {
  const Getter chirp = [&tables, length](const Integer& n) {
    return tables.look_up(
        fmt::format("chirp {}", length), [&] { return chirp_of(length); }, n);
  };
  const auto load = [=](const Integer& n) {
    const Boolean is_signal = n < length;
    if (is_signal.is(false)) return Complex();
    const Integer safe = min(n, length - 1);
    return select(is_signal, sequence.load(safe) * chirp(safe), {});
  };
  const auto store = [=, &builder](const Integer& place, const Complex& sum, const Getter& peek) {
    builder.branch(place < length, [&] {
      const Integer k = below(place, length);
      sequence.store(k, sum * chirp(k), [&](const Integer& other) { return peek(other) * chirp(other); });
    });
  };
  return {load, store};
}

Values chirp_spectrum(Index length) {
  const Index period = chirp_period(length);
  const Values chirp = chirp_of(length);
  Values filter(period);
  for (Index n = 0; n < length; ++n) filter[n] = filter[(period - n) % period] = std::conj(chirp[n]);
  Plan<double>(Device::open("cpu"), {.shape = {period}, .norm = Norm::forward}).forward(filter, filter);
  return filter;
}

}  // namespace argand::fft::compute
