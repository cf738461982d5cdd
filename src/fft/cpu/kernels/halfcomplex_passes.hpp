// The passes of a real transform on rows in halfcomplex order; see halfcomplex_lines.hpp. `P` is a split
// packet, and a radix of 0 stands for a loop radix.
#pragma once

#include "fft/cpu/halfcomplex_kernels.hpp"
#include "fft/cpu/kernels/column_passes.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// With the pair (a[j], b[j]) from `load(j)` for 0 < j < R/2, gives `store(k, ...)` the pair
/// (first + (-1)^k·middle + Σ a[j] cos(2πjk/R), Σ b[j] sin(2πjk/R)) for 0 <= k <= R/2.
template <class P, int R, class Load, class Store>
ARGAND_INLINE void sum_waves(typename P::Half first, typename P::Half middle, const Load& load,
                             const Store& store) {
  constexpr int pairs = (R - 1) / 2;
  P pair[pairs + 1];
  ARGAND_UNROLL for (int j = 1; j <= pairs; ++j) pair[j] = load(j);
  ARGAND_UNROLL for (int k = 0; k <= R / 2; ++k) {
    P sum{R % 2 != 0 ? first : k % 2 == 0 ? first + middle : first - middle, P::of(0, 0).im};
    ARGAND_UNROLL for (int j = 1; j <= pairs; ++j) {
      const int turn = j * k % R;
      if (2 * turn % R == 0) {
        sum.re = turn == 0 ? sum.re + pair[j].re : sum.re - pair[j].re;
      } else {
        if (4 * turn % R != 0) sum.re = add_scaled(sum.re, pair[j].re, detail::angles<R>.cosine[turn]);
        sum.im = add_scaled(sum.im, pair[j].im, detail::angles<R>.sine[turn]);
      }
    }
    store(k, sum);
  }
}

/// The same for a loop radix.
template <class P, class Load, class Store>
ARGAND_INLINE void sum_waves(LoopRadix<typename P::Real> loop, typename P::Half first, const Load& load,
                             const Store& store) {
  const int pairs = loop.radix / 2;
  P* const pair = static_cast<P*>(loop.scratch);
  P total = P::of(0, 0);
  for (int j = 0; j < pairs; ++j) total = total + (pair[j] = load(j + 1));
  store(0, P{first + total.re, total.im});
  for (int k = 1; k <= pairs; k += loop_radix_group) {
    const auto* waves = reinterpret_cast<const typename P::Real*>(loop.matrix + (k - 1) * pairs);
    P sums[loop_radix_group];
    ARGAND_UNROLL for (P& sum : sums) sum = P::of(0, 0);
    for (Index j = 0; j < pairs; ++j) {
      ARGAND_UNROLL for (Index i = 0; i < loop_radix_group; ++i) {
        const auto* wave = waves + 2 * (i * pairs + j);
        sums[i] = add_by_parts(sums[i], pair[j], P::of(wave[0], wave[1]));
      }
    }
    ARGAND_UNROLL for (int i = 0; i < loop_radix_group; ++i) {
      if (k + i <= pairs) store(k + i, P{first + sums[i].re, sums[i].im});
    }
  }
}

/// The butterfly of the bins 0, whose inputs are real.
template <class P, int R, bool Transposed, class Rows>
ARGAND_INLINE void real_butterfly(LoopRadix<typename P::Real> loop, const Rows& at) {
  using Row = typename P::Half;
  const int radix = R > 0 ? R : loop.radix;
  const auto load = [&](int j) ARGAND_INLINED {
    const Row low = Row::load(at[j]).in_register();
    const Row high = Row::load(at[radix - j]).in_register();
    return Transposed ? P{low, high} : P{low + high, high - low};
  };
  const auto store = [&](int k, P sum) ARGAND_INLINED {
    if (k == 0 || 2 * k == R) return sum.re.store(at[k]);
    (Transposed ? sum.re - sum.im : sum.re).store(at[k]);
    (Transposed ? sum.re + sum.im : sum.im).store(at[radix - k]);
  };
  if constexpr (R == 0) {
    sum_waves<P>(loop, Row::load(at[0]), load, store);
  } else {
    sum_waves<P, R>(Row::load(at[0]), Row::load(at[R / 2]), load, store);
  }
}

/// The butterfly of the bins k, whose real parts are in the rows `low` and whose imaginary parts are in
/// `high`. Results past the middle of the spectrum stand for their conjugates before it. If k is the middle
/// of the short spectra, the bins are real, and those results are the same as the others.
///
/// With real and imaginary parts exchanged, a butterfly and a twiddle are their own transposes.
template <class P, int R, bool Transposed, bool IsMiddle, class Rows>
ARGAND_INLINE void halfcomplex_butterfly(LoopRadix<typename P::Real> loop, const Rows& low, const Rows& high,
                                         const typename P::Complex* twiddles) {
  using Row = typename P::Half;
  const int radix = R > 0 ? R : loop.radix;
  const Row zero = Row::of(0, 0);
  const auto row = [](const typename P::Real* at) ARGAND_INLINED { return Row::load(at).in_register(); };
  const auto twiddled = [&](int r, P value)
                            ARGAND_INLINED { return r == 0 ? value : times(value, twiddles + r - 1); };
  const auto load = [&](int r) ARGAND_INLINED {
    if (!Transposed) return twiddled(r, {row(low[r]), IsMiddle ? zero : row(high[r])});
    if (2 * r < radix) return P{row(high[radix - 1 - r]), row(low[r])};
    return IsMiddle ? P{zero, zero} : P{zero - row(low[r]), row(high[radix - 1 - r])};
  };
  const auto store = [&](int r, P value) ARGAND_INLINED {
    if (Transposed) {
      value = twiddled(r, value);
      value.im.store(low[r]);
      if (!IsMiddle) value.re.store(high[r]);
    } else if (2 * r < radix) {
      value.re.store(low[r]);
      value.im.store(high[radix - 1 - r]);
    } else if (!IsMiddle) {
      (zero - value.im).store(low[r]);
      value.re.store(high[radix - 1 - r]);
    }
  };
  any_butterfly<P, R>(loop)(load, store);
}

template <class P, int R, bool Transposed>
void halfcomplex_pass(const HalfcomplexPass<typename P::Real>& arguments, typename P::Real* rows) {
  const auto pass = arguments;
  const Index radix = R > 0 ? R : pass.loop.radix;
  const Index leg = pass.span * P::lanes;
  const Spacing spacing = Spacing::of<typename P::Real>(leg);
  for (const auto* const end = rows + pass.length * P::lanes; rows != end; rows += radix * leg) {
    real_butterfly<P, R, Transposed>(pass.loop, legs<R>(rows, spacing));
    auto* low = rows + P::lanes;
    auto* high = rows + leg - P::lanes;
    const auto* twiddles = pass.twiddles;
    for (; low < high; low += P::lanes, high -= P::lanes, twiddles += radix - 1) {
      halfcomplex_butterfly<P, R, Transposed, false>(pass.loop, legs<R>(low, spacing), legs<R>(high, spacing),
                                                     twiddles);
    }
    if constexpr (R > 0 && R % 2 == 0) {
      if (low != high) continue;
      const auto middle = legs<R>(low, spacing);
      halfcomplex_butterfly<P, R, Transposed, true>(pass.loop, middle, middle, twiddles);
    }
  }
}

template <class P>
void reflect(typename P::Real* rows, Index length, const typename P::Complex* factors) {
  using Row = typename P::Half;
  auto* high = rows + (length - 1) * P::lanes;
  for (auto* low = rows + P::lanes; low < high; low += P::lanes, high -= P::lanes) {
    const P product = times(P{Row::load(low).in_register(), Row::load(high).in_register()}, factors++);
    product.re.store(low);
    (Row::of(0, 0) - product.im).store(high);
  }
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
