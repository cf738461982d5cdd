#include "io/plot/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"

namespace argand::io {
namespace {

constexpr Box map_area{100, 76, plot_width - 130, plot_height - 68};
constexpr Index panel_gap = 16;

/// More channels share one panel, which shows their mean.
constexpr Index most_panels = 4;

/// From black through purple and orange to pale yellow, ever lighter.
Ink ink_for(double share) {
  constexpr std::array<Ink, 7> stops{0x05040f, 0x2b1260, 0x741f7d, 0xbc3a5e, 0xee7226, 0xfbbb2f, 0xfdfbc8};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const auto below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  Ink ink = 0;
  for (const int shift : {16, 8, 0}) {
    const double part = std::lerp(stops[below] >> shift & 255, stops[below + 1] >> shift & 255,
                                  place - static_cast<double>(below));
    ink |= static_cast<Ink>(std::lround(part)) << shift;
  }
  return ink;
}

Axis levels_of(std::span<const double> powers, std::string label, std::optional<double> decibels) {
  constexpr double least_decibels = 20;
  constexpr double most_decibels = 100;
  std::vector<double> ranked(powers.begin(), powers.end());
  const auto weak = ranked.begin() + std::ssize(ranked) / 50;
  std::ranges::nth_element(ranked, weak);
  const double strongest = std::ranges::max(ranked);
  const double top = strongest > 0 ? std::ceil(10 * std::log10(strongest)) : 0;
  return {std::move(label),
          top - decibels.value_or(std::clamp(top - 10 * std::log10(*weak), least_decibels, most_decibels)),
          top};
}

/// To the right of the box.
void draw_bar(Canvas& canvas, const Box& beside, const Axis& levels) {
  const Box bar{beside.right + 20, beside.top, beside.right + 40, beside.bottom};
  std::vector<Ink> shades;
  for (int i = 255; i >= 0; --i) shades.push_back(ink_for(i / 255.0));
  canvas.image(bar, shades, 1);
  canvas.frame(bar);
  levels.draw(canvas, bar, Axis::Side::right);
}

}  // namespace

HeatMap::HeatMap(Labels labels, Index segments, const std::vector<double>& frequencies)
    : labels_(std::move(labels)),
      segments_(segments),
      channels_(std::ssize(labels_.channels)),
      panels_(channels_ > most_panels ? 1 : channels_),
      columns_(std::min(segments, static_cast<Index>(map_area.width()))),
      sums_(frequencies.size() * channels_) {
  const Index height = (static_cast<Index>(map_area.height()) + panel_gap) / panels_ - panel_gap;
  const auto bin_at = [&](double row) {
    const double frequency = labels_.frequency.value_at(1 - row / static_cast<double>(height));
    return std::clamp<Index>(std::llround((frequency - frequencies[0]) / (frequencies[1] - frequencies[0])),
                             0, std::ssize(frequencies) - 1);
  };
  for (Index row = 0; row < height; ++row) {
    const auto top = static_cast<double>(row);
    rows_.emplace_back(bin_at(top + 1), std::max(bin_at(top + 1) + 1, bin_at(top) + (row == 0 ? 1 : 0)));
  }
  cells_.resize(panels_ * height * columns_);
}

template <class Real>
void HeatMap::add(std::span<const Real> powers) {
  for (const Real* power = powers.data(); power != powers.data() + powers.size();) {
    for (double& sum : sums_) sum += *power++;
    ++summed_;
    if (++segment_ * columns_ >= (column_ + 1) * segments_) finish_column();
  }
}

template <class Real>
void HeatMap::add_amplitudes(std::span<const Real> amplitudes) {
  std::vector<Real> powers(amplitudes.begin(), amplitudes.end());
  for (Real& value : powers) value *= value;
  add<Real>(powers);
}

template void HeatMap::add_amplitudes(std::span<const float>);
template void HeatMap::add_amplitudes(std::span<const double>);
template void HeatMap::add(std::span<const float>);
template void HeatMap::add(std::span<const double>);

void HeatMap::finish_column() {
  const Index shared = channels_ / panels_;
  for (Index channel = 0; channel < channels_; ++channel) {
    for (Index row = 0; row < std::ssize(rows_); ++row) {
      double strongest = 0;
      for (Index bin = rows_[row].first; bin < rows_[row].second; ++bin)
        strongest = std::max(sums_[bin * channels_ + channel], strongest);
      cells_[(channel / shared * std::ssize(rows_) + row) * columns_ + column_] +=
          strongest / static_cast<double>(summed_ * shared);
    }
  }
  std::ranges::fill(sums_, 0);
  summed_ = 0;
  ++column_;
}

void HeatMap::write(Output& output, std::optional<double> decibels) const {
  if (!std::ranges::all_of(cells_, [](double power) { return std::isfinite(power); })) {
    fail(ErrorCode::unsupported,
         "the power is too large for its precision; give --precision f64, or scale the input");
  }
  const std::string& level = labels_.channels[0].level;
  const bool share_bar = panels_ == 1 || std::ranges::all_of(labels_.channels, [&](const Channel& one) {
                           return one.level == level;
                         });

  Canvas canvas(output, plot_width, plot_height);
  labels_.titles.draw(canvas, map_area);
  const Index height = std::ssize(rows_);
  for (Index panel = 0; panel < panels_; ++panel) {
    const auto powers = std::span(cells_).subspan(panel * height * columns_, height * columns_);
    const Axis levels = levels_of(share_bar ? cells_ : powers, labels_.channels[panel].level, decibels);
    std::vector<Ink> pixels;
    for (const double power : powers) pixels.push_back(ink_for(levels.share_of(10 * std::log10(power))));
    const double y = map_area.top + static_cast<double>(panel * (height + panel_gap));
    const Box box{map_area.left, y, map_area.right, y + static_cast<double>(height)};
    canvas.image(box, pixels, columns_);
    canvas.frame(box);
    Axis time = labels_.time;
    if (panel + 1 < panels_) time.label.clear();
    time.draw(canvas, box, Axis::Side::bottom);
    labels_.frequency.draw(canvas, box, Axis::Side::left);
    if (!share_bar || panel == 0) draw_bar(canvas, share_bar ? map_area : box, levels);
    if (channels_ == 1) continue;
    const std::string name =
        panels_ == 1 ? fmt::format("mean of {} channels", channels_) : labels_.channels[panel].name;
    canvas.fill({box.right - canvas.text_width(name, TextStyle().size) - 16, y + 4, box.right - 4, y + 24},
                0xffffff);
    canvas.text({box.right - 10, y + 14}, name, {.anchor = 1});
  }
  canvas.finish();
}

}  // namespace argand::io
