// The square that every draw covers.
#pragma once

#include <array>

#include "device/gl/context/api.hpp"

namespace argand::device::gl {

/// The attribute that takes its corners.
inline constexpr unsigned corner_attribute = 0;

/// A new buffer with the corners, which stays bound.
inline Name make_square(const Api& gl) {
  constexpr std::array<float, 8> corners{0, 0, 1, 0, 0, 1, 1, 1};
  Name buffer = 0;
  gl.GenBuffers(1, &buffer);
  gl.BindBuffer(array_buffer, buffer);
  gl.BufferData(array_buffer, sizeof corners, corners.data(), static_draw);
  return buffer;
}

inline void use_square(const Api& gl, Name buffer) {
  gl.BindBuffer(array_buffer, buffer);
  gl.VertexAttribPointer(corner_attribute, 2, float_type, 0, 0, nullptr);
  gl.EnableVertexAttribArray(corner_attribute);
}

}  // namespace argand::device::gl
