// A *tile* is the share of one group of threads in a pass: a few lines, which it transforms in place in
// shared memory. Where the pass cuts long lines into parts, each part is a line of the tile.
//
// A point's index is written in the digits of the radices, the first highest. Stage s transforms along digit
// s, so a butterfly stores where it loaded, and one barrier separates two stages. The frequencies end with
// their digits reversed, which the last stage undoes as it loads. In shared memory a point is a *cell*: its
// first digit, the *head*, picks a row, and the other digits, the *tail*, a place in the row. For the radices
// 2 x 2 x 2, with a dot for the padding that spreads the rows over the banks:
//
//                    line 0               line 1
//             tail   0  1  2  3           0  1  2  3
//     head 0         0  1  2  3  ·        0  1  2  3  ·        stage 0 joins 0 and 4, in a column;
//     head 1         4  5  6  7  ·        4  5  6  7  ·        stage 1 joins 0 and 2, and stage 2 0 and 1
//
// After the first stage, the rows of a real line whose heads are opposite hold conjugates. So only the first
// half of the rows is kept, which spares nearly half of the work.
//
// A *task* is what one thread does at a time: a butterfly, or the copy of a point. Which thread takes which
// task is free in each stage, and is chosen so that neighbouring threads touch neighbouring addresses in
// global memory. Lines whose points are neighbours there make a *run*, and the threads go across a run first.
#pragma once

#include "fft/gpu/compute/lengths.hpp"

namespace argand::fft::compute {

/// What a pass asks of its groups.
struct TileRequest {
  Index length;
  /// How many the pass has. A bundle is one line, or two twins that stay in one group (geometry.hpp).
  Index bundles;
  /// How many consecutive bundles lie side by side in the source and in the target; 1 if lines are
  /// contiguous. One of the two divides the other.
  Index source_run;
  Index target_run;
  bool has_twins;
  /// Whether a result is stored together with its partner, for which all must first be in shared memory.
  bool needs_partners;
  /// Whether a thread needs more registers than a plain transform does.
  bool is_crowded;
  /// Whether it only transforms, with no convolution and no steps that take registers.
  bool is_plain;
  /// Of each line, for Rader's method. Points and results are then copied.
  Index spare_cells = 0;
  /// As for a `Reduction`.
  bool is_real = false;
};

template <class Number>
struct Cell {
  Number line;
  Number head;
  Number tail;
};

template <class Number>
struct Task {
  Number line;
  /// Of the butterfly or the point, within its line.
  Number number;
};

class Tile {
 public:
  Tile(const TileRequest& request, const Hardware& hardware);

  /// Task number `index` where a line has `per_line` of them and `width` lines are taken side by side.
  template <class Number>
  [[nodiscard]] static Task<Number> task(const Number& index, Index per_line, Index width) {
    const Number row = index / width;
    return {row / per_line * width + index % width, row % per_line};
  }

  /// Point q of a butterfly. From the second stage on, the digits that are done count fastest in its number.
  template <class Number>
  [[nodiscard]] Cell<Number> cell(std::size_t stage, const Task<Number>& butterfly, Index q) const {
    if (stage == 0) return {butterfly.line, q, butterfly.number};
    const Index done = kept_before(stage);
    const Number upper =
        reverse_digits(butterfly.number % done / heads, std::span(radices).subspan(1, stage - 1));
    return {butterfly.line, butterfly.number % heads,
            upper * (length / before(stage)) + butterfly.number / done + q * after(stage)};
  }

  /// Where point n lies before the stages, and frequency k after them.
  template <class Number>
  [[nodiscard]] Cell<Number> cell_of_point(const Number& line, const Number& n) const {
    return {line, n / after(0), n % after(0)};
  }
  template <class Number>
  [[nodiscard]] Cell<Number> cell_of_frequency(const Number& line, const Number& k) const {
    return {line, k % radices[0], reverse_digits(k / radices[0], std::span(radices).subspan(1))};
  }

  /// Rows and lines are shifted against each other so that the threads of a warp meet different banks: by
  /// padding, or where that does not fit, by rotating each row.
  template <class Number>
  [[nodiscard]] Number address(const Cell<Number>& cell) const {
    const Index row = length / radices[0];
    if (!rotates_) return cell.line * line_stride() + cell.head * (row + row_shift_) + cell.tail;
    return cell.line * length + cell.head * row +
           (cell.tail + cell.head * row_shift_ + cell.line * line_shift_) % row;
  }

  template <class Number>
  [[nodiscard]] Number spare_address(const Number& line, Index number) const {
    return line * line_stride() + (line_stride() - spare_cells + number);
  }

  /// The products of the radices before and after that of a stage.
  [[nodiscard]] Index before(std::size_t stage) const;
  [[nodiscard]] Index after(std::size_t stage) const { return length / before(stage + 1); }
  /// The same with only the heads that are kept, and the butterflies of a stage in one line.
  [[nodiscard]] Index kept_before(std::size_t stage) const {
    return stage == 0 ? 1 : before(stage) / radices[0] * heads;
  }
  [[nodiscard]] Index butterflies(std::size_t stage) const { return kept_before(stage) * after(stage); }

  /// The points of shared memory; 0 if each thread does whole lines in its registers.
  [[nodiscard]] Index size() const;

  Index length;
  Factors radices;
  /// The rows that a line has after the first stage.
  Index heads;
  Index spare_cells;
  /// The bundles of one group. Twins are the lines b and b + bundles.
  Index bundles;
  Index lines;
  /// The lines that neighbouring threads take side by side as they load and as they store.
  Index source_width;
  Index target_width;
  /// Whether points go through shared memory on their way in or out, in a stage of their own.
  bool copies_in;
  bool copies_out;
  kernel::Groups groups;

 private:
  [[nodiscard]] Index line_stride() const {
    return (copies_in ? radices[0] : heads) * (after(0) + row_shift_) + line_shift_ + spare_cells;
  }
  void choose_shifts(const Hardware& hardware);
  void choose_threads(const TileRequest& request, const Hardware& hardware);

  bool rotates_ = false;
  Index row_shift_ = 0;
  Index line_shift_ = 0;
};

}  // namespace argand::fft::compute
