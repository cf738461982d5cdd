// Kernels that move data between layouts.
#pragma once

#include "fft/cpu/kernels.hpp"
#include "fft/cpu/kernels/addressing.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// For elements of 1 or 2 `Parts`: real or complex.
template <class P, int Parts>
void transpose(const void* input, Index input_stride, void* output, Index output_stride, Index rows,
               Index columns) {
  using Real = typename P::Real;
  constexpr int side = 2 * P::lanes / Parts;
  const auto from = [&](Index i, Index j) {
    return static_cast<const Real*>(input) + (i * input_stride + j) * Parts;
  };
  const auto to = [&](Index i, Index j) {
    return static_cast<Real*>(output) + (j * output_stride + i) * Parts;
  };
  if (rows < side || columns < side) {
    for (Index i = 0; i < rows; ++i) {
      for (Index j = 0; j < columns; ++j) __builtin_memcpy(to(i, j), from(i, j), Parts * sizeof(Real));
    }
    return;
  }
  const Legs<Real> input_rows(input_stride * Parts);
  const Legs<Real> output_rows(output_stride * Parts);
  const auto move_square = [&](Index row, Index column) {
    const Index i = lesser(row, rows - side);
    const Index j = lesser(column, columns - side);
    P square[side];
    input_rows.template for_each<side>(from(i, j), [&](int r, auto* at) { square[r] = P::load(at); });
    P::template transpose<Parts>(square);
    output_rows.template for_each<side>(to(i, j), [&](int r, auto* at) { square[r].store(at); });
  };
  // The short side runs fastest, so that each of the many short rows is finished while it is in the cache.
  constexpr Index rows_ahead = 16;
  constexpr Index per_cache_line = cache_line_bytes / (Parts * sizeof(Real));
  if (rows >= columns) {
    for (Index i = 0; i < rows; i += side) {
      for (Index r = i + rows_ahead; r < lesser(i + rows_ahead + side, rows); ++r) {
        for (Index j = 0; j < columns; j += per_cache_line) prefetch(from(r, j));
      }
      for (Index j = 0; j < columns; j += side) move_square(i, j);
    }
  } else {
    for (Index j = 0; j < columns; j += side) {
      for (Index c = j + rows_ahead; c < lesser(j + rows_ahead + side, columns); ++c) {
        for (Index i = 0; i < rows; i += per_cache_line) prefetch(to(i, c));
      }
      for (Index i = 0; i < rows; i += side) move_square(i, j);
    }
  }
}

/// `Squares` squares at a time, one below the other.
template <class P, int Squares, bool Stream>
ARGAND_INLINE void twiddled_transpose_by(const TwiddledTranspose<typename P::Real>& arguments) {
  constexpr int height = Squares * P::lanes;
  const auto step = arguments;
  const Index stride = (step.width + P::lanes - 1) / P::lanes * P::lanes;
  const P sign = P::of(1, step.conjugate ? -1 : 1);
  const Legs<typename P::Complex> input_rows(stride);
  const Legs<typename P::Complex> fine_rows(step.fine_stride);
  const Legs<typename P::Complex> output_rows(step.output_stride);
  for (Index row = 0; row < step.rows; row += height) {
    const Index k = lesser(row, step.rows - height);
    for (Index column = 0; column < step.width; column += P::lanes) {
      const Index j = lesser(column, step.width - P::lanes);
      P x[height];
      fine_rows.template for_each<height>(step.fine + k * step.fine_stride + j, [&](int r, auto* at) {
        x[r] = by_parts(times(P::load(at), step.coarse + k + r), sign);
      });
      input_rows.template for_each<height>(step.input + k * stride + column,
                                           [&](int r, auto* at) { x[r] = P::load(at) * x[r]; });
      ARGAND_UNROLL for (int r = 0; r < height; r += P::lanes) P::template transpose<2>(x + r);
      output_rows.template for_each<P::lanes>(
          step.output + j * step.output_stride + k, [&](int lane, auto* at) {
            ARGAND_UNROLL for (int r = 0; r < height; r += P::lanes) {
              Stream ? x[r + lane].stream(at + r) : x[r + lane].store(at + r);
            }
            if (!Stream) prefetch(moved(at, 4 * cache_line_bytes));
          });
    }
  }
  if (Stream) P::finish_streaming();
}

template <class P>
void twiddled_transpose(const TwiddledTranspose<typename P::Real>& step) {
  constexpr int per_cache_line = cache_line_bytes / sizeof(P);
  if (step.stream) return twiddled_transpose_by<P, per_cache_line, true>(step);
  if (step.rows >= per_cache_line * P::lanes) return twiddled_transpose_by<P, per_cache_line, false>(step);
  twiddled_transpose_by<P, 1, false>(step);
}

template <class P>
void stream_rows(const typename P::Complex* input, typename P::Complex* output, Index output_stride,
                 Index rows, Index width) {
  for (Index row = 0; row < rows; ++row, input += width, output += output_stride) {
    for (Index column = 0; column < width; column += P::lanes)
      P::load(input + column).stream(output + column);
  }
  P::finish_streaming();
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
