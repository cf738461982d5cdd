#pragma once

#include <optional>

#include "argand/live_fractal.hpp"
#include "graphics.hpp"

namespace argand::viewer {

/// A fractal that is computed and coloured in the window's context, within one frame.
class GpuFractal {
 public:
  explicit GpuFractal(const Device& gpu);

  /// The scene has its iterations, and the options their levels. Returns false if the view is past 32-bit
  /// numbers, and then there is no picture.
  bool render(const fractal::Scene& scene, const fractal::Palette& palette, fractal::ColorOptions colors);

  /// Null if the last scene could not be drawn.
  [[nodiscard]] const Texture* picture() const { return is_drawn_ ? &targets_->picture : nullptr; }
  void clear() { is_drawn_ = false; }

 private:
  struct Targets {
    Targets(const Device& gpu, std::int64_t width, std::int64_t height);

    Texture smooth;
    Array<float> values;
    Texture picture;
  };

  Device gpu_;
  fractal::LiveRenderer renderer_;
  Texture ramp_;
  Pass colorize_;
  std::optional<Targets> targets_;
  bool is_drawn_ = false;
};

}  // namespace argand::viewer
