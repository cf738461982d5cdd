// The passes of a transform down columns. Each lane is a column, so twiddles are broadcast and nothing is
// shuffled between lanes.
#pragma once

#include "fft/cpu/kernels.hpp"
#include "fft/cpu/kernels/addressing.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

template <class P, int R>
void opening_pass(const OpeningPass<typename P::Real>& arguments) {
  using Complex = typename P::Complex;
  const auto pass = arguments;  // A copy, which the stores below cannot change.
  const Legs<Complex> from(pass.input_leg);
  const Legs<Complex> to(pass.output_stride);
  const Index ahead = pass.prefetch * static_cast<Index>(sizeof(Complex));
  const bool scaled = pass.scale != 1;
  const Complex* input = pass.input;
  const Complex* first_leg = pass.first_input;
  for (Index j = 0; j < pass.butterflies; ++j, first_leg = input += pass.input_step) {
    Complex* output = pass.output + (pass.order != nullptr ? pass.order[j] : j * R) * pass.output_stride;
    Index column = 0;
    do {
      const Index source = lesser(column, pass.input_width - P::lanes);
      P x[R];
      if (ahead != 0)
        from.template for_each<R>(moved(input + source, ahead), [](int, auto* at) { prefetch(at); });
      from.template for_each<R>(input + source,
                                [&](int r, auto* at) { x[r] = P::load(r == 0 ? first_leg + source : at); });
      if (scaled) {
        const P scale = P::of(arguments.scale, arguments.scale);
        ARGAND_UNROLL for (P& value : x) value = by_parts(value, scale);
      }
      butterfly(x);
      to.template for_each<R>(output + lesser(column, pass.output_width - P::lanes),
                              [&](int k, auto* at) { x[k].store(at); });
    } while ((column += P::lanes) < pass.input_width);
  }
}

template <class P, int R>
void twiddle_pass(const TwiddlePass<typename P::Real>& arguments) {
  using Complex = typename P::Complex;
  const auto pass = arguments;
  const Legs<Complex> from(pass.span * pass.input_stride);
  const Legs<Complex> to(pass.span * pass.output_stride);
  const Complex* const twiddles_end = pass.twiddles + pass.butterflies * (R - 1);
  for (Index block = 0; block < pass.blocks; ++block) {
    const Complex* input = pass.input + block * R * pass.span * pass.input_stride;
    Complex* output = pass.output + block * R * pass.span * pass.output_stride;
    for (const Complex* twiddles = pass.twiddles; twiddles != twiddles_end; twiddles += R - 1) {
      Index column = 0;
      do {
        P x[R];
        from.template for_each<R>(input + column, [&](int r, auto* at) {
          x[r] = r == 0 ? P::load(at) : times(P::load(at), twiddles + r - 1);
        });
        butterfly(x);
        to.template for_each<R>(output + lesser(column, pass.output_width - P::lanes),
                                [&](int k, auto* at) { x[k].store(at); });
      } while ((column += P::lanes) < pass.output_width);
      input += pass.input_stride;
      output += pass.output_stride;
    }
  }
}

/// The butterfly of an odd radix that is known only at run time. It reads every leg before it writes any.
template <class P, class Load>
ARGAND_INLINE void loop_butterfly(int radix, const typename P::Complex* matrix, const Load& load,
                                  typename P::Complex* output, Index output_leg) {
  P sum[max_loop_radix / 2];
  P difference[max_loop_radix / 2];
  const int half = radix / 2;
  const P first = load(0);
  P total = P::of(0, 0);
  for (int j = 0; j < half; ++j) {
    const P low = load(j + 1);
    const P high = load(radix - 1 - j);
    sum[j] = low + high;
    difference[j] = low - high;
    total = total + sum[j];
  }
  (first + total).store(output);
  const auto* entry = reinterpret_cast<const typename P::Real*>(matrix);
  for (int group = 1; group <= half; group += loop_radix_group) {
    P even[loop_radix_group];
    P odd[loop_radix_group];
    ARGAND_UNROLL for (int i = 0; i < loop_radix_group; ++i) even[i] = odd[i] = P::of(0, 0);
    for (int j = 0; j < half; ++j) {
      ARGAND_UNROLL for (int i = 0; i < loop_radix_group; ++i, entry += 2) {
        even[i] = add_by_parts(even[i], sum[j], P::of(entry[0], entry[0]));
        odd[i] = add_by_parts(odd[i], difference[j], P::of(entry[1], entry[1]));
      }
    }
    ARGAND_UNROLL for (int i = 0; i < loop_radix_group; ++i) {
      if (group + i > half) break;
      add_rotated(first + even[i], odd[i], 1).store(output + (group + i) * output_leg);
      add_rotated(first + even[i], odd[i], -1).store(output + (radix - group - i) * output_leg);
    }
  }
}

template <class P>
void loop_opening_pass(const OpeningPass<typename P::Real>& pass) {
  const P scale = P::of(pass.scale, pass.scale);
  for (Index j = 0; j < pass.butterflies; ++j) {
    const auto* input = pass.input + j * pass.input_step;
    auto* output =
        pass.output + (pass.order != nullptr ? pass.order[j] : j * pass.radix) * pass.output_stride;
    for (Index column = 0; column < pass.input_width; column += P::lanes) {
      const Index source = lesser(column, pass.input_width - P::lanes);
      const auto load = [&](int r) {
        return by_parts(P::load((r == 0 && j == 0 ? pass.first_input : input + r * pass.input_leg) + source),
                        scale);
      };
      loop_butterfly<P>(pass.radix, pass.matrix, load, output + lesser(column, pass.output_width - P::lanes),
                        pass.output_stride);
    }
  }
}

template <class P>
void loop_twiddle_pass(const TwiddlePass<typename P::Real>& pass) {
  for (Index block = 0; block < pass.blocks; ++block) {
    for (Index k = 0; k < pass.butterflies; ++k) {
      const Index row = block * pass.radix * pass.span + k;
      const auto* twiddles = pass.twiddles + k * (pass.radix - 1);
      for (Index column = 0; column < pass.output_width; column += P::lanes) {
        const auto load = [&](int r) {
          const P value = P::load(pass.input + (row + r * pass.span) * pass.input_stride + column);
          return r == 0 ? value : times(value, twiddles + r - 1);
        };
        loop_butterfly<P>(
            pass.radix, pass.matrix, load,
            pass.output + row * pass.output_stride + lesser(column, pass.output_width - P::lanes),
            pass.span * pass.output_stride);
      }
    }
  }
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
