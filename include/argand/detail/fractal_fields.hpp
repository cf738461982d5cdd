// For the Python package, which pickles fields. This header is not installed.
#pragma once

#include "argand/fractal.hpp"

namespace argand::fractal::detail {

/// A field with copies of what another one's functions gave. Throws `Error` if the arrays do not fit the
/// scene.
Field restored_field(const Scene& scene, const Levels& levels, std::span<const std::int32_t> counts,
                     std::span<const float> smooth, std::span<const float> distance,
                     std::span<const float> direction);

}  // namespace argand::fractal::detail
