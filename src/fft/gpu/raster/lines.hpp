// A formula seen along one axis, so that an algorithm is written for one line and serves any rank and batch.
#pragma once

#include "device/limits.hpp"
#include "fft/gpu/raster/formula.hpp"

namespace argand::fft::raster {

/// What a draw costs beside its reads, counted in reads. It sets the cache's speed against the memory's, and
/// so chooses the radices and what is fused.
inline constexpr Index draw_cost = 2;

class Lines {
 public:
  /// Element k of a new line, from the old one.
  using Rule = std::function<Complex(Fragment&, const algebra::Source& x, const kernel::Integer& k)>;
  using Transform = std::function<Lines(const Lines&)>;

  /// `limits` must outlive it.
  Lines(Formula array, Index axis, const device::Limits& limits)
      : array_(std::move(array)), axis_(axis), limits_(&limits) {}

  [[nodiscard]] const Formula& array() const { return array_; }
  [[nodiscard]] Index axis() const { return axis_; }
  [[nodiscard]] Index length() const { return array_.shape[axis_]; }

  /// Lines of `length` elements that follow `rule`. A step too slight to mention has an empty name.
  [[nodiscard]] Lines map(std::string_view step, Index length, Numbers numbers, Rule rule) const;
  [[nodiscard]] Lines map(std::string_view step, Rule rule) const {
    return map(step, length(), array_.numbers, std::move(rule));
  }

  /// The lines that the steps make of these, each element pulled through all of them.
  [[nodiscard]] Lines then(const algebra::Steps& steps) const;

  /// The same values, for a rule that reads `count` of them: drawn first, unless computing each again is
  /// cheaper.
  [[nodiscard]] Lines for_reading(Index count) const;

  /// `transform(*this)`. If its work arrays would be too large, the lines go through it in several groups.
  [[nodiscard]] Lines in_groups(const Transform& transform) const;

 private:
  [[nodiscard]] algebra::Source line_through(Fragment& fragment, const Place& place) const;
  [[nodiscard]] Lines drawn() const;
  [[nodiscard]] Lines along(Index axis) const { return {array_, axis, *limits_}; }
  [[nodiscard]] Lines followed_by(const Lines& rest) const;

  Formula array_;
  Index axis_;
  const device::Limits* limits_;
};

}  // namespace argand::fft::raster
