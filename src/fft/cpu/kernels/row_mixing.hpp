#pragma once

#include "fft/cpu/kernels/addressing.hpp"
#include "fft/cpu/passes.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

template <class P, bool Inwards, bool Diagonal>
ARGAND_INLINE void mix_rows_by(const RowMixing<typename P::Real>& arguments) {
  using Real = typename P::Real;
  using Vector = typename P::Half;
  constexpr Index groups_ahead = 3;
  const auto mixing = arguments;
  const Index inner_stride = 2 * ((mixing.width + P::lanes - 1) & -P::lanes);
  const auto all = [](Real value) ARGAND_INLINED { return Vector::of(value, value); };
  for (Index number = 0; number < mixing.count; ++number) {
    const RowGroup<Real>& group = mixing.groups[number];
    const RowGroup<Real>& coming = mixing.groups[lesser(number + groups_ahead, mixing.count - 1)];
    Real* outer[4];
    Real* inner[4];
    ARGAND_UNROLL for (int i = 0; i < 4; ++i) {
      outer[i] = mixing.outer + group.outer[i] * mixing.outer_stride;
      inner[i] = mixing.inner + group.inner[i] / 2 * inner_stride + group.inner[i] % 2 * P::lanes;
    }
    for (Index byte = 0; Inwards && byte < mixing.width * Index{sizeof(Real)}; byte += cache_line_bytes) {
      ARGAND_UNROLL for (const std::uint32_t row : coming.outer)
          prefetch(moved(mixing.outer + row * mixing.outer_stride, byte));
    }
    for (Index column = 0; column < mixing.width; column += P::lanes) {
      const Index overlapped = lesser(column, mixing.width - P::lanes);
      Vector x[4];
      ARGAND_UNROLL for (int i = 0; i < 4; ++i) x[i] =
          Vector::load(Inwards ? outer[i] + overlapped : inner[i] + 2 * column);
      ARGAND_UNROLL for (int i = 0; i < 4; ++i) {
        const auto entry = [&](int j) ARGAND_INLINED {
          return all(Inwards ? group.matrix[i][j] : group.matrix[j][i]);
        };
        const Vector y = Diagonal ? by_parts(by_parts(x[i], entry(i)), all(mixing.scale))
                                  : add_by_parts(by_parts(x[0], entry(0)), x[1], entry(1)) +
                                        add_by_parts(by_parts(x[2], entry(2)), x[3], entry(3));
        y.store(Inwards ? inner[i] + 2 * column : outer[i] + overlapped);
      }
    }
  }
}

template <class P>
void mix_rows(const RowMixing<typename P::Real>& mixing) {
  if (mixing.inwards)
    return mixing.is_diagonal ? mix_rows_by<P, true, true>(mixing) : mix_rows_by<P, true, false>(mixing);
  mixing.is_diagonal ? mix_rows_by<P, false, true>(mixing) : mix_rows_by<P, false, false>(mixing);
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
