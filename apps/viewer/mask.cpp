#include "mask.hpp"

#include <algorithm>
#include <cmath>

namespace argand::viewer {
namespace {

constexpr std::size_t max_history = 32;

/// The frequencies of an axis that lie within `radius` of those from `a` to `b`.
std::pair<Index, Index> bins_near(double a, double b, double radius, Index length) {
  return {std::max<Index>(std::llround(std::min(a, b) - radius), -(length / 2)),
          std::min<Index>(std::llround(std::max(a, b) + radius), (length - 1) / 2)};
}

}  // namespace

void Mask::paint(Spot from, Spot to, double radius, bool blocks) {
  const Spot way{to.x - from.x, to.y - from.y};
  const double square = std::max(way.x * way.x + way.y * way.y, 1e-9);
  const auto [left, right] = bins_near(from.x, to.x, radius, width_);
  const auto [top, bottom] = bins_near(from.y, to.y, radius, height_);
  for (Index y = top; y <= bottom; ++y) {
    for (Index x = left; x <= right; ++x) {
      const Spot offset{static_cast<double>(x) - from.x, static_cast<double>(y) - from.y};
      const double along = std::clamp((offset.x * way.x + offset.y * way.y) / square, 0.0, 1.0);
      const double distance = std::hypot(offset.x - along * way.x, offset.y - along * way.y);
      const auto cover = static_cast<int>(255 * std::clamp(4 * (1 - distance / radius), 0.0, 1.0));
      for (const Index sign : {1, -1}) {
        std::uint8_t& share = shares_[(sign * y + height_) % height_ * width_ + (sign * x + width_) % width_];
        share = blocks ? std::min<int>(share, 255 - cover) : std::max<int>(share, cover);
      }
    }
  }
}

void Mask::invert() {
  for (std::uint8_t& share : shares_) share = 255 - share;
}

void Mask::clear() { std::ranges::fill(shares_, 255); }

void Mask::remember() {
  if (history_.size() == max_history) history_.pop_front();
  history_.push_back(shares_);
}

void Mask::undo() {
  if (history_.empty()) return;
  shares_ = std::move(history_.back());
  history_.pop_back();
}

}  // namespace argand::viewer
