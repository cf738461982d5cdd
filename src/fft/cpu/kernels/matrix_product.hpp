// Products of small real matrices. A packet serves here as a plain vector of real numbers.
#pragma once

#include "fft/cpu/kernels.hpp"
#include "fft/cpu/kernels/addressing.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// `Rows` rows from `first` on. The even and the odd terms have their own sums, for speed and accuracy.
template <class P, int Rows>
ARGAND_INLINE void multiply_rows(const MatrixProduct<typename P::Real>& product, Index first) {
  constexpr Index reals = 2 * P::lanes;
  for (Index next = 0; next < product.columns; next += reals) {
    const Index j = lesser(next, product.columns - reals);
    P even[Rows];
    P odd[Rows];
    ARGAND_UNROLL for (int i = 0; i < Rows; ++i) even[i] = odd[i] = P::of(0, 0);
    const auto add_term = [&](P(&sums)[Rows], Index k) {
      const P b = P::load(product.b + k * product.b_stride + j);
      ARGAND_UNROLL for (int i = 0; i < Rows; ++i) {
        const auto a = product.a[(first + i) * product.a_stride + k];
        sums[i] = add_by_parts(sums[i], P::of(a, a), b);
      }
    };
    for (Index k = 0; k + 1 < product.depth; k += 2) {
      add_term(even, k);
      add_term(odd, k + 1);
    }
    if (product.depth % 2 != 0) add_term(even, product.depth - 1);
    ARGAND_UNROLL for (int i = 0; i < Rows; ++i) {
      by_parts(even[i] + odd[i], P::of(product.scale, product.scale))
          .store(product.c + (first + i) * product.c_stride + j);
    }
  }
}

template <class P>
void matrix_product(const MatrixProduct<typename P::Real>& arguments) {
  constexpr int rows_at_once = 4;  // Eight sums fill both multipliers of a core.
  const auto product = arguments;
  Index row = 0;
  for (; row + rows_at_once <= product.rows; row += rows_at_once)
    multiply_rows<P, rows_at_once>(product, row);
  for (; row < product.rows; ++row) multiply_rows<P, 1>(product, row);
}

/// Each line of `In` numbers times a matrix with `In` rows of `Out`. Each row is whole packets, of which the
/// last ends with the row. It may work in place.
template <class P, int In, int Out>
void short_product(const ShortLines& lines, const void* inputs, void* outputs) {
  using Real = typename P::Real;
  constexpr int reals = 2 * P::lanes;
  constexpr int vectors = (Out + reals - 1) / reals;
  const auto start = [](int vector)
                         ARGAND_INLINED { return vector + 1 < vectors ? vector * reals : Out - reals; };
  const auto* matrix = static_cast<const Real*>(lines.table);
  const auto scale = static_cast<Real>(lines.scale);
  const auto* input = static_cast<const Real*>(inputs);
  auto* output = static_cast<Real*>(outputs);
  for (Index left = lines.count;; input += lines.input_distance, output += lines.output_distance) {
    P sums[2][vectors];
    // Starting from +0 keeps the imaginary part of a real bin from being -0, which would negate its phase.
    ARGAND_UNROLL for (int i = 0; i < vectors; ++i) sums[0][i] = sums[1][i] = P::of(0, 0);
    ARGAND_UNROLL for (int k = 0; k < In; ++k) {
      // A real signal's first and middle bins have no imaginary part. Whatever lies there may be NaN.
      if (In > Out && (k == 1 || k == Out + 1)) continue;
      const P x = P::of(input[k], input[k]);
      ARGAND_UNROLL for (int i = 0; i < vectors; ++i) {
        const P entries = P::load(matrix + (k * vectors + i) * reals);
        sums[k % 2][i] = k == 1 ? by_parts(x, entries) : add_by_parts(sums[k % 2][i], x, entries);
      }
    }
    ARGAND_UNROLL for (int i = 0; i < vectors; ++i) by_parts(sums[0][i] + sums[1][i], P::of(scale, scale))
        .store(output + start(i));
    if (--left == 0) return;
  }
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
