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
  const Spacing input_spacing = Spacing::of<Real>(input_stride * Parts);
  const Spacing output_spacing = Spacing::of<Real>(output_stride * Parts);
  const auto move_square = [&](Index row, Index column) ARGAND_INLINED {
    const Index i = lesser(row, rows - side);
    const Index j = lesser(column, columns - side);
    const auto sources = legs<side>(from(i, j), input_spacing);
    const auto targets = legs<side>(to(i, j), output_spacing);
    P square[side];
    ARGAND_UNROLL for (int r = 0; r < side; ++r) square[r] = P::load(sources[r]);
    P::template transpose<Parts>(square);
    ARGAND_UNROLL for (int r = 0; r < side; ++r) square[r].store(targets[r]);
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
  const Spacing input_spacing = Spacing::of<typename P::Complex>(stride);
  const Spacing fine_spacing = Spacing::of<typename P::Complex>(step.fine_stride);
  const Spacing output_spacing = Spacing::of<typename P::Complex>(step.output_stride);
  for (Index row = 0; row < step.rows; row += height) {
    const Index k = lesser(row, step.rows - height);
    for (Index column = 0; column < step.width; column += P::lanes) {
      const Index j = lesser(column, step.width - P::lanes);
      const auto sources = legs<height>(step.input + k * stride + column, input_spacing);
      const auto fine = legs<height>(step.fine + k * step.fine_stride + j, fine_spacing);
      P x[height];
      ARGAND_UNROLL for (int r = 0; r < height; ++r) {
        x[r] = P::load_inner(sources[r]) * by_parts(times(P::load(fine[r]), step.coarse + k + r), sign);
      }
      ARGAND_UNROLL for (int r = 0; r < height; r += P::lanes) P::template transpose<2>(x + r);
      const auto targets = legs<P::lanes>(step.output + j * step.output_stride + k, output_spacing);
      ARGAND_UNROLL for (int lane = 0; lane < P::lanes; ++lane) {
        ARGAND_UNROLL for (int r = 0; r < height; r += P::lanes) {
          Stream ? x[r + lane].stream(targets[lane] + r) : x[r + lane].store(targets[lane] + r);
        }
        if (!Stream) prefetch(moved(targets[lane], 4 * cache_line_bytes));
      }
    }
  }
  if (Stream) P::finish_streaming();
}

template <class P>
void twiddled_transpose(const TwiddledTranspose<typename P::Real>& step) {
  constexpr int per_cache_line = (cache_line_bytes + sizeof(P) - 1) / sizeof(P);
  if (step.stream) return twiddled_transpose_by<P, per_cache_line, true>(step);
  if (step.rows >= per_cache_line * P::lanes) return twiddled_transpose_by<P, per_cache_line, false>(step);
  twiddled_transpose_by<P, 1, false>(step);
}

template <class P>
void stream_rows(const typename P::Complex* input, typename P::Complex* output, Index output_stride,
                 Index rows, Index width) {
  for (Index row = 0; row < rows; ++row, input += width, output += output_stride) {
    for (Index column = 0; column < width; column += P::lanes)
      P::load_inner(input + column).stream(output + column);
  }
  P::finish_streaming();
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
