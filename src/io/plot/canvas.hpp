// Drawing with Cairo, for a picture or an SVG file. Coordinates are pixels from the top left.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "io/output.hpp"

namespace argand::io {

/// 0xRRGGBB.
using Ink = std::uint32_t;

inline constexpr Ink text_ink = 0x222222;
inline constexpr Ink faint_ink = 0x666666;

struct Point {
  double x;
  double y;
};

struct Box {
  [[nodiscard]] double width() const { return right - left; }
  [[nodiscard]] double height() const { return bottom - top; }
  [[nodiscard]] bool meets(const Box& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }

  double left;
  double top;
  double right;
  double bottom;
};

struct TextStyle {
  double size = 14;
  Ink ink = text_ink;
  /// The share of the text's length that lies before its place: 0.5 centres it.
  double anchor = 0;
  bool upwards = false;
};

class Canvas {
 public:
  /// White at first.
  Canvas(Output& output, int width, int height);
  ~Canvas();

  void line(std::span<const Point> points, Ink ink, double width);
  void line(Point from, Point to, Ink ink);
  void dot(Point centre, double radius, Ink ink);
  void fill(const Box& box, Ink ink);
  void frame(const Box& box);
  /// Stretches a picture of `columns` pixels a row over the box.
  void image(const Box& box, std::span<const Ink> pixels, Index columns);

  /// The text is centred on `place` in its height. Any bytes will do.
  void text(Point place, std::string_view text, const TextStyle& style = {});
  [[nodiscard]] double text_width(std::string_view text, double size);

  /// Writes and closes the output.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace argand::io
