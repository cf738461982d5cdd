// The passes of a transform down columns. Each lane is a column, so twiddles are broadcast and nothing moves
// between lanes. A radix of 0 stands for a loop radix. passes.hpp draws the passes and explains their words.
#pragma once

#include "fft/cpu/kernels/addressing.hpp"
#include "fft/cpu/passes.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// `butterfly` for an odd radix that is known only at run time.
template <class P, class Load, class Store>
ARGAND_INLINE void loop_butterfly(LoopRadix<typename P::Real> loop, const Load& load, const Store& store) {
  constexpr int group = loop_radix_group / P::vectors;
  const int half = loop.radix / 2;
  P* const sum = static_cast<P*>(loop.scratch);
  P* const difference = sum + half;
  const P first = load(0);
  P total = P::of(0, 0);
  for (int j = 0; j < half; ++j) {
    const P low = load(j + 1);
    const P high = load(loop.radix - 1 - j);
    sum[j] = low + high;
    difference[j] = low - high;
    total = total + sum[j];
  }
  store(0, first + total);
  for (int k = 1; k <= half; k += group) {
    const auto* rows = reinterpret_cast<const typename P::Real*>(loop.matrix + (k - 1) * half);
    P even[group];
    P odd[group];
    ARGAND_UNROLL for (int i = 0; i < group; ++i) even[i] = odd[i] = P::of(0, 0);
    for (Index j = 0; j < half; ++j) {
      ARGAND_UNROLL for (Index i = 0; i < group; ++i) {
        const auto* entry = rows + 2 * (i * half + j);
        even[i] = add_by_parts(even[i], sum[j], P::of(entry[0], entry[0]));
        odd[i] = add_by_parts(odd[i], difference[j], P::of(entry[1], entry[1]));
      }
    }
    ARGAND_UNROLL for (int i = 0; i < group; ++i) {
      if (k + i > half) break;
      store(k + i, add_rotated(first + even[i], odd[i], 1));
      store(loop.radix - k - i, add_rotated(first + even[i], odd[i], -1));
    }
  }
}

/// The butterfly of radix R, to be called with `load` and `store`.
template <class P, int R>
ARGAND_INLINE auto any_butterfly(LoopRadix<typename P::Real> loop) {
  if constexpr (R == 0) {
    return [loop](const auto& load, const auto& store)
               ARGAND_INLINED { loop_butterfly<P>(loop, load, store); };
  } else {
    return butterfly<R>;
  }
}

template <class P, int R>
void gathering_pass(const GatheringPass<typename P::Real>& arguments) {
  using Complex = typename P::Complex;
  const auto pass = arguments;  // A copy, which the stores below cannot change.
  const Index radix = R > 0 ? R : pass.loop.radix;
  const Spacing input_spacing = Spacing::of<Complex>(pass.input_leg);
  const Spacing output_spacing = Spacing::of<Complex>(pass.output_stride);
  const Index ahead = pass.prefetch * static_cast<Index>(sizeof(Complex));
  const P scale = P::of(pass.scale, pass.scale);
  const Complex* input = pass.input;
  const Complex* first_leg = pass.first_input;
  for (Index j = 0; j < pass.butterflies;
       ++j, first_leg = (input += pass.input_step) + pass.first_leg_shift) {
    Complex* output = pass.output + (pass.order != nullptr ? pass.order[j] : j * radix) * pass.output_stride;
    Index column = 0;
    do {
      const Index source = lesser(column, pass.input_width - P::lanes);
      if (R > 0 && ahead != 0 && column * sizeof(Complex) % cache_line_bytes == 0) {
        const auto coming = legs<R>(moved(input + source, ahead), input_spacing);
        ARGAND_UNROLL for (int r = 0; r < R; ++r) prefetch(coming[r]);
      }
      const auto from = legs<R>(input + source, input_spacing);
      const auto to = legs<R>(output + lesser(column, pass.output_width - P::lanes), output_spacing);
      any_butterfly<P, R>(pass.loop)(
          [&](int r)
              ARGAND_INLINED { return by_parts(P::load(r == 0 ? first_leg + source : from[r]), scale); },
          [&](int k, P value) ARGAND_INLINED { value.store_inner(to, k); });
    } while ((column += P::lanes) < pass.input_width);
  }
}

/// Does an `InnerPass`'s prefetching for the butterfly at `packet`, and keeps its offset.
template <class P, int R>
ARGAND_INLINE void prefetch_legs(const typename P::Complex* packet, Spacing spacing, Index& offset,
                                 Index lag) {
  if (R == 0 || __builtin_expect(offset == 0, true)) return;
  const auto* first = moved(packet, offset);
  offset -= lag;
  if (static_cast<Index>(reinterpret_cast<std::uintptr_t>(first) % cache_line_bytes + lag) >=
      Index{sizeof(P)})
    return;
  const auto coming = legs<R>(first, spacing);
  ARGAND_UNROLL for (int r = 0; r < R; ++r) prefetch(coming[r]);
}

template <class P, int R>
void opening_pass(const InnerPass<typename P::Real>& arguments) {
  const auto pass = arguments;
  const Index block = (R > 0 ? R : pass.loop.radix) * pass.stride;
  const Spacing spacing = Spacing::of<typename P::Complex>(pass.stride);
  auto* const end = pass.rows + pass.blocks * block;
  auto* packet = pass.rows;
  do {
    auto* const row_end = packet + pass.width;
    Index offset = pass.prefetch;
    do {
      prefetch_legs<P, R>(packet, spacing, offset, pass.lag);
      const auto at = legs<R>(packet, spacing);
      any_butterfly<P, R>(pass.loop)([&](int r) ARGAND_INLINED { return P::load_inner(at, r); },
                                     [&](int k, P value) ARGAND_INLINED { value.store_inner(at, k); });
    } while ((packet += P::lanes) != row_end);
  } while ((packet += block - pass.width) != end);
}

/// Leg r of a butterfly, with its twiddle.
template <class P, class Legs>
ARGAND_INLINE P load_twiddled(const Legs& at, const typename P::Complex* twiddles, int r) {
  return r == 0 ? P::load_inner(at, r) : times(P::load_inner(at, r), twiddles + r - 1);
}

ARGAND_INLINE void advance(Lookahead& ahead) {
  for (Index row = lesser(ahead.rows_at_once, ahead.rows_left); row > 0; --row, --ahead.rows_left) {
    for (Index byte = 0; byte < ahead.row_bytes; byte += cache_line_bytes) prefetch(moved(ahead.first, byte));
    ahead.first = moved(ahead.first, ahead.stride_bytes);
    if (ahead.second == nullptr) continue;
    for (Index byte = 0; byte < ahead.row_bytes; byte += cache_line_bytes)
      prefetch(moved(ahead.second, byte));
    ahead.second = moved(ahead.second, ahead.stride_bytes);
  }
}

/// `Closes` leaves the rows in the callers' layout.
template <class P, int R, bool Closes>
void middle_pass(const InnerPass<typename P::Real>& arguments) {
  const auto pass = arguments;
  const Index radix = R > 0 ? R : pass.loop.radix;
  const Spacing spacing = Spacing::of<typename P::Complex>(pass.span * pass.stride);
  const auto* const twiddles_end = pass.twiddles + pass.butterflies * (radix - 1);
  for (Index block = 0; block < pass.blocks; ++block) {
    auto* packet = pass.rows + block * radix * pass.span * pass.stride;
    const auto* twiddles = pass.twiddles;
    do {
      auto* const row_end = packet + pass.width;
      Index offset = pass.prefetch;
      do {
        prefetch_legs<P, R>(packet, spacing, offset, pass.lag);
        const auto at = legs<R>(packet, spacing);
        any_butterfly<P, R>(pass.loop)(
            [&](int r) ARGAND_INLINED { return load_twiddled<P>(at, twiddles, r); },
            [&](int k, P value) ARGAND_INLINED { Closes ? value.store(at, k) : value.store_inner(at, k); });
      } while ((packet += P::lanes) != row_end);
      packet += pass.stride - pass.width;
      if (__builtin_expect(pass.lookahead != nullptr, false)) advance(*pass.lookahead);
    } while ((twiddles += radix - 1) != twiddles_end);
  }
}

template <class P, int R>
void closing_pass(const InnerPass<typename P::Real>& arguments, typename P::Complex* output,
                  Index output_stride, Index output_width) {
  const auto pass = arguments;
  const Index radix = R > 0 ? R : pass.loop.radix;
  const Spacing input_spacing = Spacing::of<typename P::Complex>(pass.span * pass.width);
  const Spacing output_spacing = Spacing::of<typename P::Complex>(pass.span * output_stride);
  const Index last_column = output_width - P::lanes;
  const auto* const twiddles_end = pass.twiddles + pass.butterflies * (radix - 1);
  const auto* packet = pass.rows;
  const auto* twiddles = pass.twiddles;
  do {
    Index column = 0;
    do {
      const auto from = legs<R>(packet, input_spacing);
      const auto to = legs<R>(output + lesser(column, last_column), output_spacing);
      any_butterfly<P, R>(pass.loop)([&](int r)
                                         ARGAND_INLINED { return load_twiddled<P>(from, twiddles, r); },
                                     [&](int k, P value) ARGAND_INLINED { value.store(to, k); });
      packet += P::lanes;
    } while ((column += P::lanes) < output_width);
    output += output_stride;
  } while ((twiddles += radix - 1) != twiddles_end);
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
