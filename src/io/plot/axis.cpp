#include "io/plot/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace argand::io {
namespace {

constexpr Ink grid_ink = 0xe2e2e2;
constexpr double tick_length = 5;

/// "2.5k" for 2500, if the axis reaches 10000.
std::string with_prefix(double value, double reach) {
  if (value == 0) return "0";
  const int thousands = reach < 1e4 || reach >= 1e12 ? 0 : static_cast<int>(std::log10(reach)) / 3;
  return fmt::format("{:.10g}{}", value / std::pow(1000, thousands),
                     std::array{"", "k", "M", "G"}.at(thousands));
}

std::string power_of_ten(int exponent) {
  if (exponent >= -2 && exponent <= 4) return fmt::format("{:g}", std::pow(10, exponent));
  constexpr std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = "10";
  for (const char letter : std::to_string(exponent)) text += letter == '-' ? "⁻" : digits.at(letter - '0');
  return text;
}

/// Steps of 1, 2 or 5 times a power of ten.
std::vector<Tick> even_ticks(const Axis& axis, int most) {
  const double least = (axis.highest - axis.lowest) / most;
  const double decade = std::pow(10, std::floor(std::log10(least)));
  const double step = decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
  std::vector<Tick> ticks;
  for (int i = 0; i <= most; ++i) {
    const double value = (std::ceil(axis.lowest / step - 1e-9) + i) * step;
    if (value <= axis.highest + 1e-9 * step)
      ticks.push_back({value, with_prefix(value, std::max(-axis.lowest, axis.highest))});
  }
  return ticks;
}

std::vector<Tick> logarithmic_ticks(const Axis& axis, int most) {
  const double decades = std::log10(axis.highest) - std::log10(axis.lowest);
  if (decades < 1) return even_ticks(axis, most);
  const bool has_room = 3 * decades <= most;
  const auto every = static_cast<int>(std::ceil(decades / most));
  std::vector<Tick> ticks;
  for (auto exponent = static_cast<int>(std::floor(std::log10(axis.lowest)));
       exponent <= std::log10(axis.highest) + 1e-9; ++exponent) {
    for (const int digit : {1, 2, 5}) {
      const double value = digit * std::pow(10, exponent);
      if (std::abs(axis.share_of(value) - 0.5) > 0.5 + 1e-9) continue;
      if (has_room) ticks.push_back({value, with_prefix(value, value)});
      if (!has_room && digit == 1 && exponent % every == 0) ticks.push_back({value, power_of_ten(exponent)});
    }
  }
  return ticks;
}

}  // namespace

double Axis::share_of(double value) const {
  if (!logarithmic) return (value - lowest) / (highest - lowest);
  return value > 0 ? std::log(value / lowest) / std::log(highest / lowest) : -INFINITY;
}

double Axis::value_at(double share) const {
  return logarithmic ? lowest * std::pow(highest / lowest, share) : std::lerp(lowest, highest, share);
}

void Axis::draw(Canvas& canvas, const Box& box, Side side, bool grid) const {
  const int most = std::max(
      3, static_cast<int>(side == Side::bottom ? box.width() / 80
                                               : std::min(box.height() / 25, 6 + box.height() / 80)));
  const double outwards = side == Side::left ? -1 : 1;
  const double edge = side == Side::left ? box.left - 1 : box.right;
  double widest = 0;
  for (const Tick& tick : !ticks.empty() ? ticks
                          : logarithmic  ? logarithmic_ticks(*this, most)
                                         : even_ticks(*this, most)) {
    if (side == Side::bottom) {
      const double x = std::lerp(box.left, box.right, share_of(tick.value));
      if (grid) canvas.line({x, box.top}, {x, box.bottom}, grid_ink);
      canvas.line({x, box.bottom}, {x, box.bottom + tick_length}, text_ink);
      if (!label.empty()) canvas.text({x, box.bottom + 17}, tick.text, {.anchor = 0.5});
    } else {
      const double y = std::lerp(box.bottom, box.top, share_of(tick.value));
      if (grid) canvas.line({box.left, y}, {box.right, y}, grid_ink);
      canvas.line({edge, y}, {edge + outwards * tick_length, y}, text_ink);
      canvas.text({edge + outwards * 9, y}, tick.text, {.anchor = side == Side::left ? 1.0 : 0.0});
      widest = std::max(widest, canvas.text_width(tick.text, TextStyle().size));
    }
  }
  const Point place = side == Side::bottom
                          ? Point{(box.left + box.right) / 2, box.bottom + 42}
                          : Point{edge + outwards * (widest + 26), (box.top + box.bottom) / 2};
  const double room = side == Side::bottom ? box.width() : box.height() + 10;
  const double size = std::clamp(15 * room / std::max(canvas.text_width(label, 15), 1.0), 9.0, 15.0);
  canvas.text(place, label, {.size = size, .anchor = 0.5, .upwards = side != Side::bottom});
}

void Titles::draw(Canvas& canvas, const Box& box) const {
  canvas.text({box.left, 26}, title, {.size = 19});
  canvas.text({box.left, 52}, subtitle, {.size = 13, .ink = faint_ink});
}

}  // namespace argand::io
