#include "io/plot/line_plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace argand::io {
namespace {

constexpr double panel_spacing = 22;
/// A plot with many panels grows taller.
constexpr int least_panel_height = 230;
constexpr std::size_t most_line_panels = 6;

/// Okabe and Ito's colours, which the colour-blind tell apart too.
constexpr std::array<Ink, 7> inks{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000};

Ink ink_of(const LinePlot::Curve& curve) { return inks[curve.number % inks.size()]; }

class PanelPainter {
 public:
  PanelPainter(Canvas& canvas, const LinePlot& plot, const LinePlot::Panel& panel, const Box& area)
      : canvas_(canvas), plot_(plot), panel_(panel), area_(area) {}

  void draw() {
    panel_.y.draw(canvas_, area_, Axis::Side::left, true);
    for (const LinePlot::Curve& curve : panel_.curves) {
      canvas_.line(outline_of(curve.ys), ink_of(curve), 1.2);
      for (const LinePlot::Mark& mark : curve.marks) {
        const Point place = place_of(mark.x, mark.y);
        taken_.push_back({place.x - 4, place.y - 4, place.x + 4, place.y + 4});
      }
    }
    if (panel_.has_legend) draw_legend();
    for (const LinePlot::Curve& curve : panel_.curves) {
      for (const LinePlot::Mark& mark : curve.marks) draw_mark(mark, ink_of(curve));
    }
    canvas_.frame(area_);
  }

 private:
  [[nodiscard]] Point place_of(double x, double y) const {
    return {std::lerp(area_.left, area_.right, std::clamp(plot_.x.share_of(x), 0.0, 1.0)),
            std::lerp(area_.bottom, area_.top, std::clamp(panel_.y.share_of(y), 0.0, 1.0))};
  }

  /// Of the points in each half pixel, the highest and the lowest, so that no peak is lost.
  [[nodiscard]] std::vector<Point> outline_of(const std::vector<double>& ys) const {
    std::vector<Point> points;
    const auto index_of = [&](double x) { return std::ranges::lower_bound(plot_.xs, x) - plot_.xs.begin(); };
    const Index end = index_of(std::nextafter(plot_.x.highest, INFINITY));
    for (Index first = index_of(plot_.x.lowest); first < end;) {
      const double next = plot_.x.value_at(plot_.x.share_of(plot_.xs[first]) + 0.5 / area_.width());
      const Index last = std::clamp<Index>(index_of(next), first + 1, end);
      const auto [low, high] = std::minmax_element(ys.begin() + first, ys.begin() + last);
      for (const auto extreme : {std::min(low, high), std::max(low, high)}) {
        points.push_back(place_of(plot_.xs[extreme - ys.begin()], *extreme));
        if (low == high) break;
      }
      first = last;
    }
    return points;
  }

  void draw_legend() {
    constexpr double line_height = 20;
    const std::span curves = std::span(panel_.curves).first(std::min(panel_.curves.size(), inks.size()));
    double widest = 0;
    for (const LinePlot::Curve& curve : curves)
      widest = std::max(widest, canvas_.text_width(curve.name, TextStyle().size));
    const Box box{area_.right - widest - 58, area_.top + 8, area_.right - 8,
                  area_.top + 16 + line_height * static_cast<double>(curves.size())};
    canvas_.fill(box, 0xffffff);
    for (double y = box.top + 4 + line_height / 2; const LinePlot::Curve& curve : curves) {
      canvas_.line(std::array{Point{box.left + 8, y}, Point{box.left + 34, y}}, ink_of(curve), 2);
      canvas_.text({box.left + 42, y}, curve.name);
      y += line_height;
    }
    taken_.push_back(box);
  }

  void draw_mark(const LinePlot::Mark& mark, Ink ink) {
    constexpr double size = 13;
    const Point place = place_of(mark.x, mark.y);
    canvas_.dot(place, 3.5, ink);
    const double width = canvas_.text_width(mark.text, size);
    const double left = std::clamp(place.x - width / 2, area_.left + 4, area_.right - 4 - width);
    for (const double rise : {14, 31, 48}) {
      const Box box{left - 3, place.y - rise - 8, left + width + 3, place.y - rise + 8};
      if (box.top < area_.top - 4 ||
          std::ranges::any_of(taken_, [&](const Box& other) { return box.meets(other); }))
        continue;
      canvas_.fill(box, 0xffffff);
      canvas_.text({left, place.y - rise}, mark.text, {.size = size, .ink = ink});
      taken_.push_back(box);
      return;
    }
  }

  Canvas& canvas_;
  const LinePlot& plot_;
  const LinePlot::Panel& panel_;
  Box area_;
  /// What a mark's text must not cover.
  std::vector<Box> taken_;
};

}  // namespace

LinePlot::Panel& LinePlot::panel_for(const std::string& label) {
  for (Panel& panel : panels) {
    if (panel.y.label == label) return panel;
  }
  if (panels.size() < most_line_panels) return panels.emplace_back(Panel{{label}});
  panels.back().y.label = "various units";
  return panels.back();
}

void LinePlot::write(Output& output) const {
  constexpr int above = 76;
  constexpr int below = 68;
  const auto count = static_cast<int>(panels.size());
  const int height = std::max(plot_height, above + below + count * least_panel_height);
  const double pitch = std::floor((height - above - below + panel_spacing) / count);
  Canvas canvas(output, plot_width, height);
  for (int i = 0; i < count; ++i) {
    const Box area{110, above + i * pitch, plot_width - 40, above + (i + 1) * pitch - panel_spacing};
    if (i == 0) titles.draw(canvas, area);
    Axis shared = x;
    if (i + 1 < count) shared.label.clear();
    shared.draw(canvas, area, Axis::Side::bottom, true);
    PanelPainter(canvas, *this, panels[i], area).draw();
  }
  canvas.finish();
}

}  // namespace argand::io
