// Collects the passes for one type of packet.
#pragma once

#include "fft/cpu/kernels/buffered_codelets.hpp"
#include "fft/cpu/kernels/column_passes.hpp"
#include "fft/cpu/kernels/transposes.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

#if (defined(__FMA__) || defined(__aarch64__)) && !defined(ARGAND_WITHOUT_SIMD)
inline constexpr bool has_fused_multiply_add = true;
#else
inline constexpr bool has_fused_multiply_add = false;
#endif

// A set that never leads needs neither the passes for long lines, nor any but lone ones if it has one lane.
#ifdef ARGAND_SHORT_LINES_ONLY
inline constexpr bool serves_long_lines = false;
#else
inline constexpr bool serves_long_lines = true;
#endif

template <class P, int R>
constexpr void add_radices(Passes<typename P::Real>& passes) {
  passes.gathering[R] = gathering_pass<P, R>;
  if constexpr (R != 1 && (serves_long_lines || P::lanes > 1)) {
    passes.opening[R] = opening_pass<P, R>;
    passes.middle[R] = middle_pass<P, R, false>;
    passes.closing_in_place[R] = middle_pass<P, R, P::vectors == 2>;
    passes.closing[R] = closing_pass<P, R>;
    if constexpr (R >= P::lanes && (P::vectors == 1 || (R >= 8 && R % 2 == 0)))
      passes.transposing[R] = transposing_pass < P, R, serves_long_lines && can_factor(R, P::lanes) > ;
  }
  if constexpr (R < max_butterfly_radix) add_radices<P, R + 1>(passes);
}

/// Adds the codelets of R·M points for each M, if the packets are not too wide for them.
template <class P, int R, int... M>
constexpr void add_two_pass_codelets(Codelet*& entry) {
  (
      [&] {
        constexpr int side = sizeof(P) == 64 ? 4 : P::lanes;
        if constexpr (side > 1 && side <= R && side <= M) *entry++ = codelet<P, R, M>();
      }(),
      ...);
}

/// Each codelet costs half a second to compile. So lengths other than powers of two have one only where they
/// are common, and the longer of those only for 256-bit or NEON vectors, which a processor with AVX-512 uses
/// as well.
template <class P>
constexpr void add_codelets(Codelet* entry) {
  if constexpr (P::lanes == 2) {
    add_two_pass_codelets<P, 4, 2>(entry);
    add_two_pass_codelets<P, 6, 3>(entry);
    add_two_pass_codelets<P, 9, 3>(entry);
  }
  add_two_pass_codelets<P, 4, 4>(entry);
  add_two_pass_codelets<P, 8, 4, 8>(entry);
  if constexpr (P::lanes >= 4) add_two_pass_codelets<P, 16, 8>(entry);
  if constexpr (P::lanes >= 4 && sizeof(P) == 64) add_two_pass_codelets<P, 16, 16>(entry);
  if constexpr (has_fused_multiply_add) {
    add_two_pass_codelets<P, 4, 5, 6, 7>(entry);
    add_two_pass_codelets<P, 8, 5>(entry);
    add_two_pass_codelets<P, 12, 4>(entry);
  }
  if constexpr (has_fused_multiply_add && sizeof(P) < 64) {
    [&]<int... R>(std::integer_sequence<int, R...>) { ((*entry++ = codelet<P, R + 2>()), ...); }
    (std::make_integer_sequence<int, max_butterfly_radix - 2>{});
    add_two_pass_codelets<P, 6, 5>(entry);
    add_two_pass_codelets<P, 5, 5>(entry);
    add_two_pass_codelets<P, 4, 9>(entry);
    add_two_pass_codelets<P, 8, 7, 9, 10>(entry);
    add_two_pass_codelets<P, 10, 5, 10>(entry);
    add_two_pass_codelets<P, 12, 5, 8, 10>(entry);
  }
}

template <class P>
constexpr Passes<typename P::Real> passes_of(const char* name) {
  Passes<typename P::Real> passes{};
  passes.name = name;
  passes.lanes = P::lanes;
#ifndef ARGAND_WITHOUT_SIMD
  passes.vector_bytes = sizeof(P) / P::vectors;
#endif
  passes.is_split = P::vectors == 2;
  add_radices<P, 0>(passes);
  if constexpr (P::vectors == 1) {
    add_codelets<P>(passes.codelets);
  } else {
    passes.codelets[0] = buffered<P, 8, 8, 4>();
    if constexpr (P::lanes == 8) passes.codelets[1] = buffered<P, 8, 8, 8>();
    if constexpr (P::lanes == 4) passes.codelets[1] = buffered<P, 8, 4, 4>();
  }
  passes.twiddled_transpose = twiddled_transpose<P>;
  passes.stream_rows = stream_rows<P>;
  return passes;
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
