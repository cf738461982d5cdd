// The state of a caller's context that argand depends on or changes.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "device/gl/context/version.hpp"

namespace argand::device::gl {

/// Doubles hold every integer and float of OpenGL's state.
using StateValue = std::array<double, 7>;

/// One piece of state, with the means to read and to set it.
struct Setting {
  std::function<StateValue()> get;
  std::function<void(const StateValue&)> set;
  /// What argand needs throughout. Without it, argand sets the state wherever it uses it.
  std::optional<StateValue> wanted{};
};

/// They are taken in this order and put back in the opposite one, so each stands behind those that it
/// disturbs.
using Settings = std::vector<Setting>;

/// The bound framebuffers.
Settings framebuffer_settings(const Api& gl, const Version& has);

/// What every call touches: the program, texture unit 0, and the transfer of pixels.
Settings common_settings(const Api& gl, const Version& has);

/// Where vertices come from. `vertex_array` is argand's own, or 0 on ES 2.
Settings vertex_settings(const Api& gl, const Version& has, Name vertex_array);

/// What else bears on a draw.
Settings draw_settings(const Api& gl, const Version& has);

/// The bindings with this number, which is that of an input or output of a shader.
Settings unit_settings(const Api& gl, const Version& has, unsigned unit, bool computes);

/// The parameters of a caller's texture that bear on what a shader reads from it.
Settings texture_settings(const Api& gl, const Version& has, Name texture);

}  // namespace argand::device::gl
