// The order in which cosine and sine transforms of types II to IV take their points.
//
//   line:    x0 x1 x2 x3 x4 x5 x6
//   folded:  x0 x2 x4 x6 x5 x3 x1
//
// A sine transform of type II or IV is the cosine transform of the signal with its odd points negated, read
// backwards. Both changes are made in passing.
#pragma once

#include "fft/cpu/ramp.hpp"

namespace argand::fft::cpu {

/// The strand that starts at element `first` of a line and walks by `step`; both are mirrored if `mirrored`.
template <class T>
Strand<T> strand_of(T* line, Index length, bool mirrored, Index first, Index step, double weight) {
  return {line + (mirrored ? length - 1 - first : first), mirrored ? -step : step,
          static_cast<std::remove_const_t<T>>(weight)};
}

/// The even points, then the odd ones backwards and times `odd_sign`. In place it goes through `spare`.
template <class Real>
void fold(const Kernels<Real>& kernels, const Real* line, Real* folded, Index length, Real odd_sign,
          Real* spare, int threads) {
  if (line == folded) line = std::copy_n(line, length, spare) - length;
  for_each_block(length / 2, threads, [&](Index first, Index count) {
    kernels.unzip(reinterpret_cast<const std::complex<Real>*>(line) + first, {}, {folded + first, 1, 1},
                  {folded + length - 1 - first, -1, odd_sign}, count);
  });
  if (length % 2 != 0) folded[length / 2] = line[length - 1];
}

/// The transpose of `fold`.
template <class Real>
void unfold(const Kernels<Real>& kernels, const Real* folded, Real* line, Index length, Real odd_sign,
            int threads) {
  for_each_block(length / 2, threads, [&](Index first, Index count) {
    kernels.zip({folded + first, 1, 1}, {folded + length - 1 - first, -1, odd_sign}, {},
                reinterpret_cast<std::complex<Real>*>(line) + first, count);
  });
  if (length % 2 != 0) line[length - 1] = folded[length / 2];
}

}  // namespace argand::fft::cpu
