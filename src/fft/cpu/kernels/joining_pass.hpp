// The later passes of a line of split packets, and the step that makes it a real line.
#pragma once

#include "fft/cpu/kernels/addressing.hpp"
#include "fft/cpu/kernels/split_packet.hpp"
#include "fft/cpu/line_kernels.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// Prefetches half of what a butterfly reads, and moves `coming` on.
template <class P, int R>
ARGAND_INLINE void prefetch_half(const void*& coming) {
  constexpr Index bytes = R * sizeof(P) / 2;
  if (!can_prefetch || __builtin_expect(coming == nullptr, true)) return;
  ARGAND_UNROLL for (Index byte = 0; byte < bytes; byte += cache_line_bytes) prefetch(moved(coming, byte));
  coming = moved(coming, bytes);
}

template <class P, int R, bool Factored, bool Closes>
void joining_pass(const JoiningPass& pass, const void* input, void* output, const void* coming) {
  using Complex = typename P::Complex;
  constexpr Index twiddles_each = (R - 1) * P::lanes;
  const Spacing spacing = Spacing::of<char>(pass.leg);
  const auto* const first_twiddles = static_cast<const Complex*>(pass.twiddles);
  const auto* const end_of_twiddles = first_twiddles + pass.run * twiddles_each;
  const Index block_bytes = pass.run * pass.runs * Index{sizeof(P)};
  const Index to_output =
      static_cast<Index>(reinterpret_cast<std::uintptr_t>(output) - reinterpret_cast<std::uintptr_t>(input));
  const auto* source = static_cast<const Complex*>(input);
  const auto* twiddles = first_twiddles;
  const auto* coarse = static_cast<const Complex*>(pass.coarse);
  for (Index blocks = pass.blocks, runs = pass.runs;;) {
    if (!Factored) prefetch_half<P, R>(coming);
    const auto from = legs<R>(source, spacing);
    const auto to = legs<R>(const_cast<Complex*>(moved(source, to_output)), spacing);
    const auto later = legs<(Factored ? R : 0)>(coming, spacing);
    butterfly<R>(
        [&](int r) ARGAND_INLINED {
          if (Factored) prefetch(later[r]);
          if (r == 0) return P::load_inner(from, 0);
          const P twiddle = P::load_inner(twiddles + (r - 1) * P::lanes);
          return P::load_inner(from, r) * (Factored ? times(twiddle, coarse + r - 1) : twiddle);
        },
        [&](int k, P value) ARGAND_INLINED { Closes ? value.store(to, k) : value.store_inner(to, k); });
    Factored ? void(coming = moved(coming, sizeof(P) / 2)) : prefetch_half<P, R>(coming);
    source += P::lanes;
    if ((twiddles += twiddles_each) != end_of_twiddles) continue;
    twiddles = first_twiddles;
    if constexpr (Factored) {
      coarse += R - 1;
      if (--runs != 0) continue;
      runs = pass.runs;
      coarse = moved(coarse - runs * (R - 1), pass.coarse_distance);
      coming = moved(coming, pass.block_distance - block_bytes / 2);
    }
    if (--blocks == 0) return;
    source = moved(source, pass.block_distance - block_bytes);
  }
}

template <class P>
void multiply_packets(void* packets, const void* factors, Index count) {
  using Complex = typename P::Complex;
  for (Index k = 0; k < count; k += P::lanes) {
    Complex* at = static_cast<Complex*>(packets) + k;
    times_inner(P::load_inner(at), static_cast<const Complex*>(factors) + k).store_inner(at);
  }
}

/// With d = Z[k] - conj Z[n-k] and f = (1 - i·w^k)/2, X[k] = conj Z[n-k] + fd and X[n-k] = conj(Z[k] - fd).
/// The partner of a packet's first number is the first of the next packet, so the bins 0 and n/2 are no
/// special case.
template <class P>
void untangle(const void* packets, typename P::Complex* bins, Index count, const void* factors) {
  using Complex = typename P::Complex;
  using Half = typename P::Half;
  constexpr int lanes = P::lanes;
  const auto mirrored = [](Half row, Half next) ARGAND_INLINED {
    if constexpr (sizeof(Half) == 64) {
      return Half::shuffle(row, next,
                           [](int i) { return i == 0 ? lanes : P::lane_of(lanes - P::number_in(i)); });
    }
    const Half both = Half::shuffle(row, next, [](int i) { return i == 0 ? lanes : i; });
    return Half::shuffle(both, both, [](int i) { return P::lane_of((lanes - P::number_in(i)) % lanes); });
  };
  const auto* const z = static_cast<const Complex*>(packets);
  const auto* factor = static_cast<const Complex*>(factors);
  P next = P::load_inner(z);
  for (Index low = 0, high = count - lanes; low <= high; low += lanes, high -= lanes, factor += lanes) {
    const P a = P::load_inner(z + low);
    const P row = P::load_inner(z + high);
    const P f = P::load_inner(factor);
    const P b{mirrored(row.re, next.re), mirrored(row.im, next.im)};
    const P d{a.re - b.re, a.im + b.im};
    const Half x = add_by_parts(d.im, f.im, d.re);
    const Half y = by_parts_minus(f.im, d.im, d.re);
    P{add_by_parts(b.re, f.re, x), by_parts_minus(f.re, y, b.im)}.store(bins + low);
    P{subtract_by_parts(a.re, f.re, x), by_parts_minus(f.re, y, a.im)}.store_reversed(bins + high + 1);
    next = {row.re, row.im};
  }
  if (count % (2 * lanes) == 0)
    Half::shuffle(next.re, Half::of(0, 0) - next.im, [](int i) {
      return i % 2 * lanes;
    }).store_first(bins + count / 2);
  auto* parts = reinterpret_cast<typename P::Real*>(bins);
  parts[1] = parts[2 * count + 1] = 0;  // Whatever the rounding, and even beside an infinity.
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
