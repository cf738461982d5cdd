// The share of one group of threads in a pass: a few lines, which it transforms in place in shared memory.
//
// A line's index is written in the digits of its radices, the first highest. Stage s transforms along digit
// s, so a butterfly stores where it loaded, and one barrier parts two stages. The frequencies end with their
// digits reversed, which the last stage undoes as it loads. Which thread takes which butterfly is free in
// each stage, and is chosen so that neighbouring threads touch neighbouring addresses in global memory.
#pragma once

#include "fft/gpu/compute/lengths.hpp"

namespace argand::fft::compute {

/// What a pass asks of its groups.
struct TileRequest {
  Index length;
  /// How many lines the pass has, or how many twins.
  Index units;
  /// How many consecutive units lie side by side in the source and in the target; 1 if lines are contiguous.
  /// One of the two divides the other.
  Index source_run;
  Index target_run;
  /// Whether lines come in twins, which stay in one group.
  bool has_twins;
  /// Whether a result is stored together with another, for which all must first be in shared memory.
  bool peeks;
  /// Whether a thread needs more registers than a plain transform does.
  bool is_crowded;
};

/// A point in shared memory: its line, its first digit, and the number that its other digits make.
template <class Number>
struct Cell {
  Number slot;
  Number head;
  Number tail;
};

/// One butterfly of a stage, or one point of a copy: its line, and its number within the line.
template <class Number>
struct Task {
  Number slot;
  Number number;
};

class Tile {
 public:
  Tile(const TileRequest& request, const Hardware& hardware);

  /// Task number `turn` where a line has `per_line` of them and `width` lines are taken side by side.
  template <class Number>
  [[nodiscard]] static Task<Number> task(const Number& turn, Index per_line, Index width) {
    const Number row = turn / width;
    return {row / per_line * width + turn % width, row % per_line};
  }

  /// Point q of a butterfly. From the second stage on, the digits that are done count fastest in its number.
  template <class Number>
  [[nodiscard]] Cell<Number> cell(std::size_t stage, const Task<Number>& butterfly, Index q) const {
    if (stage == 0) return {butterfly.slot, q, butterfly.number};
    const Index done = before(stage);
    const Number upper =
        reverse_digits(butterfly.number % done / radices[0], std::span(radices).subspan(1, stage - 1));
    return {butterfly.slot, butterfly.number % radices[0],
            upper * (length / done) + butterfly.number / done + q * after(stage)};
  }

  /// Where point n lies before the stages, and frequency k after them.
  template <class Number>
  [[nodiscard]] Cell<Number> cell_of_point(const Number& slot, const Number& n) const {
    return {slot, n / after(0), n % after(0)};
  }
  template <class Number>
  [[nodiscard]] Cell<Number> cell_of_frequency(const Number& slot, const Number& k) const {
    return {slot, k % radices[0], reverse_digits(k / radices[0], std::span(radices).subspan(1))};
  }

  /// Rows and lines are shifted against each other so that the threads of a warp meet different banks: by
  /// padding, or where that does not fit, by rotating each row.
  template <class Number>
  [[nodiscard]] Number address(const Cell<Number>& cell) const {
    const Index row = length / radices[0];
    if (!rotates_) return cell.slot * line_stride() + cell.head * (row + row_shift_) + cell.tail;
    return cell.slot * length + cell.head * row +
           (cell.tail + cell.head * row_shift_ + cell.slot * line_shift_) % row;
  }

  /// The products of the radices before and after that of a stage.
  [[nodiscard]] Index before(std::size_t stage) const;
  [[nodiscard]] Index after(std::size_t stage) const { return length / before(stage + 1); }

  /// The points of shared memory; 0 if each thread does whole lines in its registers.
  [[nodiscard]] Index size() const;

  Index length;
  Factors radices;
  /// The units of one group. Twins have the slots u and u + units.
  Index units;
  Index lines;
  /// The lines that neighbouring threads take side by side as they load and as they store.
  Index source_width;
  Index target_width;
  /// Whether points go through shared memory on their way in or out, in a stage of their own.
  bool copies_in;
  bool copies_out;
  kernel::Groups groups;

 private:
  [[nodiscard]] Index line_stride() const { return length + radices[0] * row_shift_ + line_shift_; }
  void choose_shifts(const Hardware& hardware);
  void choose_threads(const TileRequest& request, const Hardware& hardware);

  bool rotates_ = false;
  Index row_shift_ = 0;
  Index line_shift_ = 0;
};

}  // namespace argand::fft::compute
