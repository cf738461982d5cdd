#include "io/plot/line_plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace argand::io {
namespace {

constexpr Box curve_area{110, 76, plot_width - 40, plot_height - 68};

/// Okabe and Ito's colours, which the colour-blind tell apart too.
constexpr std::array<Ink, 7> inks{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000};

Point place_of(const LinePlot& plot, double x, double y) {
  return {std::lerp(curve_area.left, curve_area.right, std::clamp(plot.x.share_of(x), 0.0, 1.0)),
          std::lerp(curve_area.bottom, curve_area.top, std::clamp(plot.y.share_of(y), 0.0, 1.0))};
}

/// Of the points in each half pixel, the highest and the lowest, so that no peak is lost.
std::vector<Point> outline_of(const LinePlot& plot, const std::vector<double>& ys) {
  std::vector<Point> points;
  const auto index_of = [&](double x) { return std::ranges::lower_bound(plot.xs, x) - plot.xs.begin(); };
  const Index end = index_of(std::nextafter(plot.x.highest, INFINITY));
  for (Index first = index_of(plot.x.lowest); first < end;) {
    const double next = plot.x.value_at(plot.x.share_of(plot.xs[first]) + 0.5 / curve_area.width());
    const Index last = std::clamp<Index>(index_of(next), first + 1, end);
    const auto [low, high] = std::minmax_element(ys.begin() + first, ys.begin() + last);
    for (const auto extreme : {std::min(low, high), std::max(low, high)}) {
      points.push_back(place_of(plot, plot.xs[extreme - ys.begin()], *extreme));
      if (low == high) break;
    }
    first = last;
  }
  return points;
}

Box draw_legend(Canvas& canvas, const std::vector<LinePlot::Curve>& curves) {
  constexpr double line_height = 20;
  const std::size_t count = std::min(curves.size(), inks.size());
  double widest = 0;
  for (std::size_t i = 0; i < count; ++i)
    widest = std::max(widest, canvas.text_width(curves[i].name, TextStyle().size));
  const Box box{curve_area.right - widest - 58, curve_area.top + 8, curve_area.right - 8,
                curve_area.top + 16 + line_height * static_cast<double>(count)};
  canvas.fill(box, 0xffffff);
  for (std::size_t i = 0; i < count; ++i) {
    const double y = box.top + 4 + line_height * (static_cast<double>(i) + 0.5);
    canvas.line(std::array{Point{box.left + 8, y}, Point{box.left + 34, y}}, inks[i], 2);
    canvas.text({box.left + 42, y}, curves[i].name);
  }
  return box;
}

void draw_mark(Canvas& canvas, Point place, const std::string& text, Ink ink, std::vector<Box>& taken) {
  constexpr double size = 13;
  canvas.dot(place, 3.5, ink);
  const double width = canvas.text_width(text, size);
  const double left = std::clamp(place.x - width / 2, curve_area.left + 4, curve_area.right - 4 - width);
  for (const double rise : {14, 31, 48}) {
    const Box box{left - 3, place.y - rise - 8, left + width + 3, place.y - rise + 8};
    if (box.top < curve_area.top ||
        std::ranges::any_of(taken, [&](const Box& other) { return box.meets(other); }))
      continue;
    canvas.fill(box, 0xffffff);
    canvas.text({left, place.y - rise}, text, {.size = size, .ink = ink});
    taken.push_back(box);
    return;
  }
}

}  // namespace

void LinePlot::write(Output& output) const {
  Canvas canvas(output, plot_width, plot_height);
  titles.draw(canvas, curve_area);
  x.draw(canvas, curve_area, Axis::Side::bottom, true);
  y.draw(canvas, curve_area, Axis::Side::left, true);
  std::vector<Box> taken;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    canvas.line(outline_of(*this, curves[i].ys), inks[i % inks.size()], 1.2);
    for (const Mark& mark : curves[i].marks) {
      const Point place = place_of(*this, mark.x, mark.y);
      taken.push_back({place.x - 4, place.y - 4, place.x + 4, place.y + 4});
    }
  }
  if (curves.size() > 1) taken.push_back(draw_legend(canvas, curves));
  for (std::size_t i = 0; i < curves.size(); ++i) {
    for (const Mark& mark : curves[i].marks)
      draw_mark(canvas, place_of(*this, mark.x, mark.y), mark.text, inks[i % inks.size()], taken);
  }
  canvas.frame(curve_area);
  canvas.finish();
}

}  // namespace argand::io
