// The first pass of a line. Its lanes lie along the line, so it transposes in registers.
#pragma once

#include "fft/cpu/kernels/addressing.hpp"
#include "fft/cpu/passes.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// Calls `put(lane, packet, value)` with the transposed squares of `x`. `Shape` has their side as its
/// `lanes`.
template <class Shape, class P, int R, class Put>
ARGAND_INLINE void transpose_results(const P (&x)[R], const Put& put) {
  P squares[packets_in<Shape, R>][Shape::lanes];
  ARGAND_UNROLL for (int packet = 0; packet < packets_in<Shape, R>; ++packet) {
    ARGAND_UNROLL for (int i = 0; i < Shape::lanes; ++i) squares[packet][i] =
        x[packet_start<Shape>(packet, R) + i];
    P::template transpose<2, 2 * Shape::lanes>(squares[packet]);
  }
  ARGAND_UNROLL for (int lane = 0; lane < Shape::lanes; ++lane) {
    ARGAND_UNROLL for (int packet = 0; packet < packets_in<Shape, R>; ++packet)
        put(lane, packet, squares[packet][lane]);
  }
}

template <class P, int R, bool Factored>
static void transposing_loop(const TransposingPass<typename P::Real>& arguments) {
  using Complex = typename P::Complex;
  constexpr Index stride = packets_in<P, R> * P::lanes;
  constexpr Index per_cache_line = cache_line_bytes / sizeof(Complex);
  const auto pass = arguments;
  const Spacing spacing = Spacing::of<Complex>(pass.inverse ? -pass.length : pass.length);
  const Complex* const second_leg = pass.input + (pass.inverse ? R - 1 : 1) * pass.length;
  const bool scales = pass.scale != 1;
  const Complex* twiddles = pass.twiddles;
  const Complex* coarse = pass.coarse;
  for (Index next = pass.begin; next < pass.end; next += P::lanes) {
    const Index j = lesser(next, pass.end - P::lanes);
    if (Factored) {
      // A line this long has left the cache, and the processor cannot foresee digit-reversed rows.
      const std::uint32_t* coming = pass.order + lesser(j + 16, pass.end - P::lanes);
      ARGAND_UNROLL for (int lane = 0; lane < P::lanes; ++lane) {
        ARGAND_UNROLL for (Index i = 0; i < stride; i += per_cache_line)
            prefetch(moved(pass.output + i, coming[lane]));
      }
    }
    if (!Factored && __builtin_expect(pass.prefetch != 0, false)) {
      ARGAND_UNROLL for (Index i = 0; i < R * P::lanes; i += per_cache_line)
          prefetch(moved(pass.input + j * R + i, pass.prefetch));
    }
    const auto later_legs = legs<R - 1>(second_leg + j, spacing);
    P x[R];
    butterfly<R>(
        [&](int r)
            ARGAND_INLINED { return P::load(r == 0 ? pass.input + j : later_legs[r - 1]).in_register(); },
        [&](int k, P value) ARGAND_INLINED {
          x[k] = k == 0 ? value : times_inner(value, twiddles + (k - 1) * P::lanes);
          if (Factored && k > 0) x[k] = times(x[k], coarse + k - 1);
        });
    if (__builtin_expect(scales, false)) {
      ARGAND_UNROLL for (P& value : x) value = by_parts(value, P::of(pass.scale, pass.scale));
    }
    Factored ? coarse += R - 1 : twiddles += (R - 1) * P::lanes;
    Complex* rows[P::lanes];
    ARGAND_UNROLL for (int lane = 0; lane < P::lanes; ++lane) rows[lane] =
        moved(pass.output, pass.order[j + lane]);
    transpose_results<P>(x, [&](int lane, int packet, P value)
                                ARGAND_INLINED { value.store_inner(rows[lane] + packet * P::lanes); });
  }
}

template <class P, int R, bool Factors>
void transposing_pass(const TransposingPass<typename P::Real>& pass) {
  if constexpr (Factors) {
    if (pass.coarse != nullptr) return transposing_loop<P, R, true>(pass);
  }
  transposing_loop<P, R, false>(pass);
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
