// Whole transforms of short lines. They take the same steps as a transposing pass and the column passes
// after it, but with every size known to the compiler, and with no calls in between.
#pragma once

#include "fft/cpu/kernels/transposing_pass.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// Prefetches `Count` points from `first` on, of the lines that come after number `line`.
template <class P, int Count>
ARGAND_INLINE void prefetch_coming(const ShortLines& lines, Index line, Index first = 0) {
  constexpr Index bytes = sizeof(typename P::Complex);
  if (__builtin_expect(lines.next_input == nullptr, true)) return;
  const void* input = moved(lines.next_input, (line * lines.input_distance + first) * bytes);
  const void* output = moved(lines.next_output, (line * lines.output_distance + first) * bytes);
  ARGAND_UNROLL for (Index byte = 0; byte < Count * bytes; byte += cache_line_bytes) {
    prefetch(moved(input, byte));
    prefetch(moved(output, byte));
  }
}

/// The point that a butterfly takes as its leg r. An inverse is the forward transform of the points 0, R-1,
/// ..., 1.
template <bool Inverse, int R>
ARGAND_INLINE constexpr int point_of_leg(int r) {
  return Inverse ? (R - r) % R : r;
}

template <class P, int Count>
ARGAND_INLINE void scale_all(P (&values)[Count], const ShortLines& lines) {
  const auto scale = static_cast<typename P::Real>(lines.scale);
  ARGAND_UNROLL for (P& value : values) value = by_parts(value, P::of(scale, scale));
}

/// One butterfly for each line, in the first lane.
template <class P, bool Inverse, int R>
[[gnu::noinline]] void lone_butterflies(const ShortLines& lines, const typename P::Complex* input,
                                        typename P::Complex* output, Index count) {
  for (;; input += lines.input_distance, output += lines.output_distance) {
    P x[R];
    ARGAND_UNROLL for (int r = 0; r < R; ++r) x[r] = P::broadcast(input + point_of_leg<Inverse, R>(r));
    if (lines.scales) scale_all(x, lines);
    butterfly<R>([&](int r) ARGAND_INLINED { return x[r]; },
                 [&](int k, P value) ARGAND_INLINED { value.store_first(output + k); });
    if (--count == 0) return;
  }
}

/// The same with a line in each lane, while there are enough.
template <class P, bool Inverse, int R>
[[gnu::noinline]] void butterflies_abreast(const ShortLines& arguments, const typename P::Complex* input,
                                           typename P::Complex* output) {
  const ShortLines lines = arguments;
  Index line = 0;
  for (; line + P::lanes <= lines.count; line += P::lanes) {
    prefetch_coming<P, R * P::lanes>(lines, line);
    P x[R];
    ARGAND_UNROLL for (int packet = 0; packet < packets_in<P, R>; ++packet) {
      const int first = packet_start<P>(packet, R);
      ARGAND_UNROLL for (int lane = 0; lane < P::lanes; ++lane) {
        x[first + lane] = P::load(input + lane * lines.input_distance + first);
      }
      P::template transpose<2>(x + first);
    }
    if (lines.scales) scale_all(x, lines);
    P sums[R];
    butterfly<R>([&](int r) ARGAND_INLINED { return x[point_of_leg<Inverse, R>(r)]; },
                 [&](int k, P value) ARGAND_INLINED { sums[k] = value; });
    transpose_results<P>(sums, [&](int lane, int packet, P value) ARGAND_INLINED {
      value.store(output + lane * lines.output_distance + packet_start<P>(packet, R));
    });
    input += P::lanes * lines.input_distance;
    output += P::lanes * lines.output_distance;
  }
  if (line < lines.count) lone_butterflies<P, Inverse, R>(arguments, input, output, lines.count - line);
}

template <class P, bool Inverse, int R>
void one_pass_codelet(const ShortLines& lines, const void* inputs, void* outputs) {
  const auto* input = static_cast<const typename P::Complex*>(inputs);
  auto* output = static_cast<typename P::Complex*>(outputs);
  if constexpr (R >= P::lanes && P::lanes > 1) {
    if (lines.count >= P::lanes) return butterflies_abreast<P, Inverse, R>(lines, input, output);
  }
  lone_butterflies<P, Inverse, R>(lines, input, output, lines.count);
}

/// The part of a packet that one of so many lines has.
template <class P, int Abreast>
struct Share {
  static constexpr int lanes = P::lanes / Abreast;
};

/// R·M points, which stay in registers as far as they fit. Lines too short for a packet go two `Abreast`; the
/// last of an odd number takes both halves.
template <class P, bool Inverse, int Abreast, int R, int M>
void two_pass_codelet(const ShortLines& lines, const void* inputs, void* outputs) {
  using S = Share<P, Abreast>;
  const auto* input = static_cast<const typename P::Complex*>(inputs);
  auto* output = static_cast<typename P::Complex*>(outputs);
  for (Index line = 0;; input += Abreast * lines.input_distance, output += Abreast * lines.output_distance) {
    const bool has_twin = Abreast > 1 && line + 1 < lines.count;
    const auto* twin_input = has_twin ? input + lines.input_distance : input;
    auto* twin_output = has_twin ? output + lines.output_distance : output;
    const auto load = [&](int at) ARGAND_INLINED {
      if constexpr (Abreast > 1) return P::load_halves(input + at, twin_input + at);
      return P::load_inner(input + at);
    };
    const auto* twiddles = static_cast<const typename P::Complex*>(lines.table);
    P columns[packets_in<S, R>][M];
    ARGAND_UNROLL for (int number = 0; number < packets_in<S, M>;
                       ++number, twiddles += 2 * (R - 1) * P::lanes) {
      const int j = packet_start<S>(number, M);
      prefetch_coming<P, R * P::lanes>(lines, line, Abreast * j * R);
      P x[R];
      butterfly<R>([&](int r) ARGAND_INLINED { return load(j + point_of_leg<Inverse, R>(r) * M); },
                   [&](int k, P value) ARGAND_INLINED {
                     x[k] = k == 0 ? value : times_doubled(value, twiddles + 2 * (k - 1) * P::lanes);
                   });
      if (__builtin_expect(lines.scales, false)) scale_all(x, lines);
      transpose_results<S>(
          x, [&](int lane, int packet, P value) ARGAND_INLINED { columns[packet][j + lane] = value; });
    }
    ARGAND_UNROLL for (int packet = 0; packet < packets_in<S, R>; ++packet) {
      butterfly<M>([&](int j) ARGAND_INLINED { return columns[packet][point_of_leg<Inverse, M>(j)]; },
                   [&](int k, P value) ARGAND_INLINED {
                     const int at = k * R + packet_start<S>(packet, R);
                     if constexpr (Abreast > 1) value.store_halves(output + at, twin_output + at);
                     if constexpr (Abreast == 1) value.store(output + at);
                   });
    }
    if ((line += Abreast) >= lines.count) break;
  }
}

template <class P, int R>
constexpr Codelet codelet() {
  return {R, {R, 0}, 1, {one_pass_codelet<P, false, R>, one_pass_codelet<P, true, R>}};
}

template <class P, int R, int M>
constexpr Codelet codelet() {
  constexpr int abreast = P::lanes <= R && P::lanes <= M ? 1 : 2;
  return {R * M,
          {R, M},
          abreast,
          {two_pass_codelet<P, false, abreast, R, M>, two_pass_codelet<P, true, abreast, R, M>}};
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
