#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "base/integer.hpp"

namespace argand::viewer {

/// The share of each bin of a picture's spectrum that passes, from 0 to 255, in the transform's order. A bin
/// and its opposite always have the same share, so the filtered picture is real.
class Mask {
 public:
  /// A frequency, in bins from zero.
  struct Spot {
    double x;
    double y;
  };

  Mask(Index width, Index height) : width_(width), height_(height), shares_(width * height, 255) {}

  [[nodiscard]] const std::vector<std::uint8_t>& shares() const { return shares_; }

  /// Blocks, or lets pass, all within `radius` bins of a line. The outer quarter is soft, to lessen ringing.
  void paint(Spot from, Spot to, double radius, bool blocks);
  void invert();
  void clear();

  /// Marks the state that `undo` returns to.
  void remember();
  void undo();

 private:
  Index width_;
  Index height_;
  std::vector<std::uint8_t> shares_;
  std::deque<std::vector<std::uint8_t>> history_;
};

}  // namespace argand::viewer
