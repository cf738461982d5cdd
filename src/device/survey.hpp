#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/integer.hpp"

namespace argand::pack {
class Format;
}

namespace argand::device {

/// Measures what a driver's fragment shaders really do, whatever it reports. Threads may share it.
class Survey {
 public:
  /// Texels with R in the lowest byte, or the bits of floats.
  using Words = std::vector<std::uint32_t>;

  /// A format's two shaders. They must not outlive the survey.
  struct Codec {
    std::function<Words(const Words& floats)> encode;
    std::function<Words(const Words& texels)> decode;
  };

  virtual ~Survey() = default;

  /// As a `Backend` has them.
  [[nodiscard]] virtual std::string description() const = 0;
  [[nodiscard]] virtual bool is_software() const = 0;

  /// The significant bits of floats with the qualifier "highp" or "mediump": 24 for f32, and 11 for f16.
  virtual int precision(std::string_view qualifier) = 0;

  /// The trips that a loop makes when it is asked for `wanted`, which is below 2^24.
  virtual Index loop_trips(Index wanted) = 0;

  /// The trips that argand's planners count on.
  [[nodiscard]] virtual Index assumed_loop_trips() const = 0;

  /// How many channels of a texel with each byte value change when a shader only copies it.
  virtual Index changed_bytes() = 0;

  /// Those of R32F, RG32F, RGBA32F and RGBA16F that shaders can draw to.
  virtual std::vector<std::string> renderable_float_formats() = 0;

  virtual Codec codec(const pack::Format& format) = 0;
};

}  // namespace argand::device
