// Whole transforms of short lines. They take the same steps as a transposing pass and the column passes
// after it, but with every size known to the compiler, and with no calls in between.
#pragma once

#include "fft/cpu/kernels/transposing_pass.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// Prefetches `Count` points from `first` on, of the lines that come after number `line`.
template <class P, int Count>
ARGAND_INLINE void prefetch_coming(const ShortLines& lines, Index line, Index first) {
  using Complex = typename P::Complex;
  if (__builtin_expect(lines.next_input == nullptr, true)) return;
  ARGAND_UNROLL for (Index byte = 0; byte < Count * Index{sizeof(Complex)}; byte += cache_line_bytes) {
    prefetch(moved(lines.next_input, (line * lines.input_distance + first) * Index{sizeof(Complex)} + byte));
    prefetch(
        moved(lines.next_output, (line * lines.output_distance + first) * Index{sizeof(Complex)} + byte));
  }
}

/// What a codelet does to its inputs and results. An inverse is the conjugate of the conjugate's transform,
/// and the multiplications that conjugate also scale. A `Plain` transform is forward, with a scale of 1.
template <class P, bool Plain>
struct Edges {
  ARGAND_INLINE explicit Edges(const ShortLines& lines) {
    const typename P::Real sign = lines.inverse ? -1 : 1;
    const auto scale = static_cast<typename P::Real>(lines.scale);
    before = P::of(1, sign);
    after = P::of(scale, sign * scale);
  }

  ARGAND_INLINE P entering(P value) const { return Plain ? value : by_parts(value, before); }
  ARGAND_INLINE P leaving(P value) const { return Plain ? value : by_parts(value, after); }

  P before;
  P after;
};

/// One butterfly for each line. Each lane takes a line while there are enough.
template <class P, bool Plain, int R>
void one_pass_codelet(const ShortLines& arguments, const void* inputs, void* outputs) {
  const ShortLines lines = arguments;
  const Edges<P, Plain> edges(lines);
  const auto* input = static_cast<const typename P::Complex*>(inputs);
  auto* output = static_cast<typename P::Complex*>(outputs);
  Index left = lines.count;
  if constexpr (R >= P::lanes && P::lanes > 1) {
    for (; left >= P::lanes; left -= P::lanes) {
      P x[R];
      ARGAND_UNROLL for (int packet = 0; packet < packets_in<P, R>; ++packet) {
        const int first = packet_start<P>(packet, R);
        ARGAND_UNROLL for (int lane = 0; lane < P::lanes; ++lane) {
          x[first + lane] = edges.entering(P::load(input + lane * lines.input_distance + first));
        }
        P::template transpose<2>(x + first);
      }
      butterfly<R>(x);
      transpose_results(x, [&](int lane, int packet, P value) ARGAND_INLINED {
        edges.leaving(value).store(output + lane * lines.output_distance + packet_start<P>(packet, R));
      });
      input += P::lanes * lines.input_distance;
      output += P::lanes * lines.output_distance;
    }
  }
  for (; left > 0; --left, input += lines.input_distance, output += lines.output_distance) {
    butterfly<R>([&](int r) ARGAND_INLINED { return edges.entering(P::broadcast(input + r)); },
                 [&](int k, P value) ARGAND_INLINED { edges.leaving(value).store_first(output + k); });
  }
}

/// R·M points, which stay in registers as far as they fit.
template <class P, bool Plain, int R, int M>
void two_pass_codelet(const ShortLines& lines, const void* inputs, void* outputs) {
  const Edges<P, Plain> edges(lines);
  const auto* input = static_cast<const typename P::Complex*>(inputs);
  auto* output = static_cast<typename P::Complex*>(outputs);
  for (Index line = 0;; input += lines.input_distance, output += lines.output_distance) {
    prefetch_coming<P, R * M>(lines, line, 0);
    const auto* twiddles = static_cast<const typename P::Complex*>(lines.table);
    P columns[packets_in<P, R>][M];
    ARGAND_UNROLL for (int number = 0; number < packets_in<P, M>; ++number, twiddles += (R - 1) * P::lanes) {
      const int j = packet_start<P>(number, M);
      P x[R];
      butterfly<R>([&](int r) ARGAND_INLINED { return edges.entering(P::load(input + j + r * M)); },
                   [&](int k, P value) ARGAND_INLINED {
                     x[k] = k == 0 ? value : times_inner(value, twiddles + (k - 1) * P::lanes);
                   });
      transpose_results(
          x, [&](int lane, int packet, P value) ARGAND_INLINED { columns[packet][j + lane] = value; });
    }
    ARGAND_UNROLL for (int packet = 0; packet < packets_in<P, R>; ++packet) {
      butterfly<M>([&](int j) ARGAND_INLINED { return columns[packet][j]; },
                   [&](int k, P value) ARGAND_INLINED {
                     edges.leaving(value).store(output + k * R + packet_start<P>(packet, R));
                   });
    }
    if (++line == lines.count) break;
  }
}

template <class P, int... Radix>
constexpr Codelet codelet() {
  Codelet entry{(Radix * ...), {Radix...}, nullptr, nullptr, nullptr};
  if constexpr (sizeof...(Radix) == 1) {
    entry.plain = one_pass_codelet<P, true, Radix...>;
    entry.forward = entry.inverse = one_pass_codelet<P, false, Radix...>;
  } else {
    entry.plain = two_pass_codelet<P, true, Radix...>;
    entry.forward = entry.inverse = two_pass_codelet<P, false, Radix...>;
  }
  return entry;
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
