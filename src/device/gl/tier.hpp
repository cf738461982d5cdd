// A tier is a way to use an OpenGL context. Each asks less of it than the one before:
//
//     gl:compute   arrays in storage buffers, kernels as compute shaders
//     gl:float     arrays in float textures, kernels as fragment shaders
//     gl:rgba8     the same, with each float packed into an RGBA8 texel
#pragma once

#include <array>
#include <memory>

#include "device/gl/backend.hpp"

namespace argand::device::gl {

enum class Tier { compute, float_textures, rgba8 };

inline constexpr std::array all_tiers{Tier::compute, Tier::float_textures, Tier::rgba8};

/// The name of its device.
const char* name_of(Tier tier);

/// The kinds of context that can serve it, best first.
std::array<Profile, 2> profiles_for(Tier tier);

/// Throws `Error` if the context lacks what the tier needs, or fails a known-answer check.
std::shared_ptr<GlBackend> start_tier(Tier tier, std::shared_ptr<const Context> context);

}  // namespace argand::device::gl
