#include "io/plot/value_axis.hpp"

#include <algorithm>
#include <cmath>

namespace argand::io {
namespace {

struct ValuesInView {
  ValuesInView(const LinePlot& plot, const LinePlot::Panel& panel) {
    std::vector<double> shown;
    for (const LinePlot::Curve& curve : panel.curves) {
      for (const LinePlot::Mark& mark : curve.marks) shown.push_back(mark.y);
      for (std::size_t i = 0; i < curve.ys.size(); ++i) {
        if (std::abs(plot.x.share_of(plot.xs[i]) - 0.5) <= 0.5 + 1e-9 && std::isfinite(curve.ys[i]))
          shown.push_back(curve.ys[i]);
      }
    }
    if (shown.empty()) return;
    std::sort(shown.begin(), shown.end());
    top = shown.back();
    first_percentile = shown[shown.size() / 100];
  }

  /// For values that are never negative, and may all be zero.
  [[nodiscard]] double positive_top() const { return top > 1e-280 ? top : 1; }

  double top = 0;
  double first_percentile = 0;
};

}  // namespace

void fit_from_zero(const LinePlot& plot, LinePlot::Panel& panel) {
  panel.y = {panel.y.label, 0, 1.1 * ValuesInView(plot, panel).positive_top()};
}

void fit_decades(const LinePlot& plot, LinePlot::Panel& panel, double most_decades) {
  const ValuesInView values(plot, panel);
  const double top = values.positive_top();
  const double spanned = std::min(std::log10(top / values.first_percentile), most_decades);
  // A flat curve lies in the middle of one decade.
  const double spare = std::max(1 - spanned, 0.0) / 2;
  panel.y = {panel.y.label, top * std::pow(10, -1.03 * spanned - spare),
             top * std::pow(10, 0.1 * spanned + spare), true};
}

void fit_decibels(const LinePlot& plot, LinePlot::Panel& panel, double most_decibels) {
  constexpr double least_decibels = 6;
  const ValuesInView values(plot, panel);
  const double spanned = std::min(values.top - values.first_percentile, most_decibels);
  const double spare = std::max(least_decibels - spanned, 0.0) / 2 + 0.06 * spanned;
  panel.y = {panel.y.label, values.top - spanned - spare, values.top + spare};
}

}  // namespace argand::io
