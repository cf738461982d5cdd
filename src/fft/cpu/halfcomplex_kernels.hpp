// The SIMD kernels of `HalfcomplexLines`. A row is one vector, with a lane for each line.
#pragma once

#include "fft/cpu/passes.hpp"

namespace argand::fft::cpu {

/// Moves a caller's lines into rows, or back. Number j of each line belongs in row `rows[j]`, and is
/// multiplied by `scale·weights[j]` on the way.
template <class Real>
struct Placing {
  Real* lines;
  Index stride;
  Index count;
  Index length;
  const std::uint32_t* rows;
  const Real* weights;
  Real scale;
};

/// Makes spectra of `span·radix` rows from spectra of `span` rows, in place, for `length` rows in all. The
/// span is odd if the radix is.
template <class Real>
struct HalfcomplexPass {
  Index span;
  Index length;
  /// Those of `InnerPass`, for the butterflies from 1 to span/2.
  const std::complex<Real>* twiddles;
  LoopRadix<Real> loop;
};

template <class Real>
struct HalfcomplexKernels {
  const char* name;
  /// The lines in a row.
  int lanes;

  /// For up to `lanes` contiguous lines of at least `lanes` numbers.
  void (*turn_in)(const Placing<Real>&, Real* rows);
  void (*turn_out)(const Placing<Real>&, Real* rows);

  /// For at least `lanes` adjacent columns. Each vector of them has rows of its own, `distance` numbers after
  /// the last one's.
  void (*copy_in)(const Placing<Real>&, Real* rows, Index distance);
  void (*copy_out)(const Placing<Real>&, Real* rows, Index distance);

  /// By whether it is transposed, and then by radix. Entry 0 is for the odd radices that have none.
  void (*passes[2][max_butterfly_radix + 1])(const HalfcomplexPass<Real>&, Real* rows);

  /// Replaces bin k with the conjugate of its product with `factors[k - 1]`, for 0 < k < length/2.
  void (*reflect)(Real* rows, Index length, const std::complex<Real>* factors);
};

}  // namespace argand::fft::cpu
