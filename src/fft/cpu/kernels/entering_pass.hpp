// The first pass of a line of split packets. A vector of the input holds lanes/2 columns.
//
// Loads can duplicate the real or the imaginary parts for free. Added with alternating signs, they give the
// first radix-2 level already split, with its two bins in neighbouring lanes:
//
//                  column 0        column 1
//   loaded       [ re      im    | re      im    | ... ]
//   real parts   [ bin 0   bin 1 | bin 0   bin 1 | ... ]
//
// After the other levels, pairs of lanes are transposed, so that each packet holds the bins of one column.
#pragma once

#include "fft/cpu/kernels/addressing.hpp"
#include "fft/cpu/kernels/split_packet.hpp"
#include "fft/cpu/line_kernels.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// The bins 0 and 1 of four legs go to x[0], and the bins 2 and 3 to x[1].
template <class P, class Complex>
ARGAND_INLINE void enter_four(P* x, const Complex* a, const Complex* b, const Complex* c, const Complex* d) {
  using Half = typename P::Half;
  const Half signs = Half::of(1, -1);
  const P even{add_by_parts(Half::template load_doubled<0>(a), signs, Half::template load_doubled<0>(c)),
               add_by_parts(Half::template load_doubled<1>(a), signs, Half::template load_doubled<1>(c))};
  const Half second = Half::load_inner(b);
  const Half fourth = Half::load_inner(d);
  const P odd{add_by_parts(second, signs, fourth), subtract_by_parts(fourth, signs, second).swapped()};
  x[0] = even + odd;
  x[1] = even - odd;
}

/// Joins two transforms of `Size` pairs of bins. A twiddle is applied as cos·(1 - i·tan), and serves also for
/// the bin a quarter turn on.
template <int Size, class P>
ARGAND_INLINE void join_pairs(P* x) {
  using Half = typename P::Half;
  using Real = typename P::Real;
  constexpr auto& angles = detail::angles<4 * Size>;
  ARGAND_UNROLL for (int j = 0; j < Size; ++j) {
    const int bin = 2 * j % Size;
    const Half cosine =
        Half::of(static_cast<Real>(angles.cosine[bin]), static_cast<Real>(angles.cosine[bin + 1]));
    const Half tangent =
        Half::of(static_cast<Real>(angles.tangent[bin]), static_cast<Real>(angles.tangent[bin + 1]));
    const P a = x[j];
    const Half re = add_by_parts(x[j + Size].re, tangent, x[j + Size].im);
    const Half im = subtract_by_parts(x[j + Size].im, tangent, x[j + Size].re);
    if (2 * j < Size) {
      x[j] = {add_by_parts(a.re, cosine, re), add_by_parts(a.im, cosine, im)};
      x[j + Size] = {subtract_by_parts(a.re, cosine, re), subtract_by_parts(a.im, cosine, im)};
    } else {
      x[j] = {add_by_parts(a.re, cosine, im), subtract_by_parts(a.im, cosine, re)};
      x[j + Size] = {subtract_by_parts(a.re, cosine, im), add_by_parts(a.im, cosine, re)};
    }
  }
}

template <class P, int R, bool Prefetches>
ARGAND_INLINE void entering_loop(const EnteringPass<typename P::Real>& arguments,
                                 const typename P::Complex* input, void* output) {
  using Complex = typename P::Complex;
  using Half = typename P::Half;
  constexpr int side = Half::lanes;
  constexpr Index columns_ahead = 16;
  const auto pass = arguments;
  const Spacing spacing = Spacing::of<Complex>(pass.leg);
  const bool in_order = pass.coming == Coming::line;
  const Spacing coming_spacing = Spacing::of<Complex>(in_order ? side : pass.leg);
  const bool scales = pass.scale != 1;
  const Index last = pass.columns - side;
  for (Index j = 0;; j = lesser(j + side, last)) {
    const auto at = legs<R>(input + j, spacing);
    const auto coming =
        legs<(Prefetches ? R : 0)>(moved(input + (in_order ? j * R : j), pass.prefetch), coming_spacing);
    if (Prefetches && pass.coming == Coming::legs_and_output) {
      const std::uint32_t* places = pass.order + lesser(j + columns_ahead, last);
      ARGAND_UNROLL for (int column = 0; column < side; ++column) {
        ARGAND_UNROLL for (Index byte = 0; byte < R * Index{sizeof(Complex)}; byte += cache_line_bytes)
            prefetch(moved(output, places[column] + byte));
      }
    }
    P x[R / 2];
    ARGAND_UNROLL for (int four = 0; four < R / 4; ++four) {
      const int r = four / 2 + four % 2 * (R / 8);
      enter_four(x + 2 * four, at[r], at[r + R / 4], at[r + R / 2], at[r + 3 * R / 4]);
      ARGAND_UNROLL for (int leg = 0; Prefetches && leg < 4; ++leg) prefetch(coming[4 * four + leg]);
      if (four % 2 == 1) join_pairs<2>(x + 2 * four - 2);
    }
    if constexpr (R == 16) join_pairs<4>(x);
    if (__builtin_expect(scales, false)) {
      ARGAND_UNROLL for (P& value : x) value = by_parts(value, P::of(pass.scale, pass.scale));
    }
    ARGAND_UNROLL for (int vector = 0; vector < R / side; ++vector) {
      Half square[side];
      ARGAND_UNROLL for (int pair = 0; pair < side; ++pair) {
        const P& bins = x[vector / 2 * side + P::number_in(2 * pair) / 2];
        square[pair] = vector % 2 == 0 ? bins.re : bins.im;
      }
      Half::template transpose<2>(square);
      ARGAND_UNROLL for (int column = 0; column < side; ++column) {
        square[column].store(moved(static_cast<Complex*>(output), pass.order[j + column]) + vector * side);
      }
    }
    if (j == last) return;
  }
}

template <class P, int R>
void entering_pass(const EnteringPass<typename P::Real>& pass, const typename P::Complex* input,
                   void* output) {
  !can_prefetch || pass.prefetch == 0 ? entering_loop<P, R, false>(pass, input, output)
                                      : entering_loop<P, R, true>(pass, input, output);
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
