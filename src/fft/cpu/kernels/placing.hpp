// Kernels that move a caller's lines into halfcomplex rows, and back. `Row` is a packet, taken as real
// numbers.
#pragma once

#include "fft/cpu/halfcomplex_kernels.hpp"
#include "fft/cpu/kernels/addressing.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// Where there are too few lines, the last one fills the other lanes too, and so is written more than once.
/// The lines that follow are prefetched as if they had no gaps.
template <class Row, bool Inwards>
void turn_lines(const Placing<typename Row::Real>& arguments, typename Row::Real* rows) {
  using Real = typename Row::Real;
  constexpr int side = Row::reals;
  constexpr Index square_bytes = side * sizeof(Row);
  const auto job = arguments;
  Real* lines[side];
  ARGAND_UNROLL for (int i = 0; i < side; ++i) lines[i] = job.lines + lesser(i, job.count - 1) * job.stride;
  const Real* coming = moved(job.lines, side * job.stride * Index{sizeof(Real)});
  for (Index next = 0; next < job.length; next += side, coming = moved(coming, square_bytes)) {
    ARGAND_UNROLL for (Index byte = 0; byte < square_bytes; byte += cache_line_bytes)
        prefetch(moved(coming, byte));
    const Index j = lesser(next, job.length - side);
    const Row weights = by_parts(Row::load(job.weights + j), Row::of(job.scale, job.scale));
    const auto row = [&](int i) ARGAND_INLINED { return rows + Index{job.rows[j + i]} * side; };
    Row square[side];
    ARGAND_UNROLL for (int i = 0; i < side; ++i) {
      square[i] = Inwards ? by_parts(Row::load(lines[i] + j), weights) : Row::load(row(i)).in_register();
    }
    Row::template transpose<1>(square);
    ARGAND_UNROLL for (int i = 0; i < side; ++i) {
      Inwards ? square[i].store(row(i)) : by_parts(square[i], weights).store(lines[i] + j);
    }
  }
}

template <class Row, bool Inwards>
void copy_columns(const Placing<typename Row::Real>& arguments, typename Row::Real* rows, Index distance) {
  using Real = typename Row::Real;
  constexpr int at_once = 4;
  constexpr Index rows_ahead = 3 * at_once;
  const auto job = arguments;
  const Spacing spacing = Spacing::of<Real>(job.stride);
  for (Index next = 0; next < job.length; next += at_once) {
    const Index j = lesser(next, job.length - at_once);
    Real* const outer = job.lines + j * job.stride;
    Real* inner[at_once];
    Row weights[at_once];
    ARGAND_UNROLL for (int i = 0; i < at_once; ++i) {
      inner[i] = rows + Index{job.rows[j + i]} * Row::reals;
      weights[i] = by_parts(Row::of(job.weights[j + i], job.weights[j + i]), Row::of(job.scale, job.scale));
    }
    for (Index byte = 0; Inwards && byte < job.count * Index{sizeof(Real)}; byte += cache_line_bytes) {
      const auto coming = legs<at_once>(moved(outer, rows_ahead * spacing.once + byte), spacing);
      ARGAND_UNROLL for (int i = 0; i < at_once; ++i) prefetch(coming[i]);
    }
    for (Index column = 0, offset = 0; column < job.count; column += Row::reals, offset += distance) {
      const auto at = legs<at_once>(outer + lesser(column, job.count - Row::reals), spacing);
      ARGAND_UNROLL for (int i = 0; i < at_once; ++i) {
        by_parts(Row::load(Inwards ? at[i] : inner[i] + offset), weights[i])
            .store(Inwards ? inner[i] + offset : at[i]);
      }
    }
  }
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
