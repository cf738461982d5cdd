#include "io/plot/value_axis.hpp"

#include <algorithm>
#include <cmath>

namespace argand::io {
namespace {

struct ValuesInView {
  explicit ValuesInView(const LinePlot& plot) {
    std::vector<double> shown{0};
    for (const LinePlot::Curve& curve : plot.curves) {
      for (const LinePlot::Mark& mark : curve.marks) shown.push_back(mark.y);
      for (std::size_t i = 0; i < curve.ys.size(); ++i) {
        if (std::abs(plot.x.share_of(plot.xs[i]) - 0.5) <= 0.5) shown.push_back(curve.ys[i]);
      }
    }
    std::sort(shown.begin(), shown.end());
    top = shown.back() > 1e-280 ? shown.back() : 1;
    first_percentile = shown[shown.size() / 100];
  }

  double top;
  double first_percentile;
};

}  // namespace

Axis linear_value_axis(const LinePlot& plot, std::string label) {
  return {std::move(label), 0, 1.1 * ValuesInView(plot).top};
}

Axis logarithmic_value_axis(const LinePlot& plot, std::string label, double most_decades) {
  const auto [top, first_percentile] = ValuesInView(plot);
  const double decades = std::clamp(std::log10(top / first_percentile), 1.0, most_decades);
  return {std::move(label), top * std::pow(10, -1.03 * decades), top * std::pow(10, 0.1 * decades), true};
}

}  // namespace argand::io
