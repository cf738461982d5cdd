// `HalfProduct`: a few lines at a time are folded or copied into pairs, multiplied, and copied or unfolded.
#pragma once

#include "fft/cpu/kernels.hpp"
#include "fft/cpu/kernels/addressing.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

template <class P>
struct HalfProductSteps {
  using Real = typename P::Real;
  using Complex = typename P::Complex;
  static constexpr Index reals = 2 * P::lanes;

  /// Calls `body(j)` for vectors of real numbers that cover [0, count). The last may overlap.
  template <class Body>
  ARGAND_INLINE static void cover(Index count, const Body& body) {
    for (Index j = 0; j < count - reals; j += reals) body(j);
    body(count - reals);
  }

  ARGAND_INLINE static void fold(const Real* points, Index count, Real* pairs) {
    cover((count + 1) / 2, [&](Index j) ARGAND_INLINED {
      const P low = P::load(points + j);
      const P high = P::load(points + count - reals - j).template reversed<1>();
      P sums = low + high;
      P differences = low - high;
      P::zip(sums, differences);
      sums.store(pairs + 2 * j);
      differences.store(pairs + 2 * j + reals);
    });
  }

  ARGAND_INLINE static void unfold(const Real* pairs, Real* points, Index count) {
    cover((count + 1) / 2, [&](Index j) ARGAND_INLINED {
      P even = P::load(pairs + 2 * j);
      P odd = P::load(pairs + 2 * j + reals);
      P::unzip(even, odd);
      (even + odd).store(points + j);
      (even - odd).template reversed<1>().store(points + count - reals - j);
    });
  }

  ARGAND_INLINE static void copy(const Real* from, Real* to, Index count) {
    cover(count, [&](Index j) ARGAND_INLINED { P::load(from + j).store(to + j); });
  }

  /// The even and the odd terms have their own sums, for speed and accuracy.
  template <int Lines>
  ARGAND_INLINE static void multiply(const HalfProduct<Real>& job, Real* const* from, Real* const* to) {
    const Real* entries = job.matrix;
    for (Index j = 0; j < job.pairs; j += P::lanes) {
      P sums[2][Lines];
      ARGAND_UNROLL for (int i = 0; i < Lines; ++i) sums[0][i] = sums[1][i] = P::of(0, 0);
      const auto add_term = [&](int chain, Index k) ARGAND_INLINED {
        const P row = P::load(entries).in_register();
        entries += reals;
        ARGAND_UNROLL for (int i = 0; i < Lines; ++i) {
          sums[chain][i] =
              add_by_parts(sums[chain][i], P::broadcast(reinterpret_cast<const Complex*>(from[i]) + k), row);
        }
      };
      for (Index k = 0; k + 1 < job.pairs; k += 2) {
        add_term(0, k);
        add_term(1, k + 1);
      }
      if (job.pairs % 2 != 0) add_term(0, job.pairs - 1);
      ARGAND_UNROLL for (int i = 0; i < Lines; ++i) {
        by_parts(sums[0][i] + sums[1][i], P::of(job.scale, job.scale)).store(to[i] + 2 * j);
      }
    }
  }

  template <int Lines>
  ARGAND_INLINE static void run(const HalfProduct<Real>& job, Index first) {
    Real* before[Lines];
    Real* after[Lines];
    ARGAND_UNROLL for (int i = 0; i < Lines; ++i) {
      before[i] = job.scratch + 2 * i * job.room;
      after[i] = before[i] + job.room;
    }
    const Index mirrored = job.points - job.lone;
    const Index lone_pair = (mirrored + 1) / 2 * 2;
    for (int i = 0; i < Lines; ++i) {
      const Real* input = job.input + (first + i) * job.input_stride;
      if (job.folds) {
        fold(input + job.lone, mirrored, before[i]);
        before[i][lone_pair] = before[i][lone_pair + 1] = input[0];
      } else {
        copy(input, before[i], job.bins);
        before[i][job.bins] = 0;
        // A real signal's first and middle bins have no imaginary part. Whatever lies there may be NaN.
        if (job.lone != 0) before[i][1] = before[i][job.points + 1] = 0;
      }
    }
    multiply<Lines>(job, before, after);
    for (int i = 0; i < Lines; ++i) {
      Real* output = job.output + (first + i) * job.output_stride;
      if (job.folds) {
        copy(after[i], output, job.bins);
      } else {
        unfold(after[i], output + job.lone, mirrored);
        if (job.lone != 0) output[0] = after[i][lone_pair];
      }
    }
  }
};

template <class P>
void half_product(const HalfProduct<typename P::Real>& arguments) {
  constexpr int lines_at_once = HalfProduct<typename P::Real>::lines_at_once;
  const auto job = arguments;
  Index line = 0;
  for (; line + lines_at_once <= job.lines; line += lines_at_once)
    HalfProductSteps<P>::template run<lines_at_once>(job, line);
  for (; line < job.lines; ++line) HalfProductSteps<P>::template run<1>(job, line);
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
