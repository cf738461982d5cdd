// What a driver really does, whatever it reports. Each takes a backend of the tier `rgba8`.
#pragma once

#include <string>
#include <vector>

#include "device/gl/raster.hpp"

namespace argand::device::gl {

/// The significant bits of a fragment shader's floats with that qualifier: 24 for f32, and 11 for f16.
int measure_precision(RasterBackend& backend, std::string_view qualifier);

/// The trips that a loop makes when it is asked for `wanted`, which is below 2^24.
Index measure_loop_trips(RasterBackend& backend, Index wanted);

/// How many channels of a texel with each byte value change when a shader only copies it.
Index count_changed_bytes(RasterBackend& backend);

/// Those of R32F, RG32F, RGBA32F and RGBA16F that make a complete framebuffer.
std::vector<std::string> renderable_float_formats(RasterBackend& backend);

}  // namespace argand::device::gl
