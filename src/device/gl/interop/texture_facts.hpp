// What a caller's texture is, and whether an array can lie in it.
#pragma once

#include <string>

#include "device/gl/context/object.hpp"
#include "device/limits.hpp"

namespace argand::device::gl {

struct TextureFacts {
  Index width = 0;
  Index height = 0;
  int channels = 0;
  /// Of the red channel: 32, 16 or 11 for floats, 8 for RGBA8, and 0 for any format that argand does not
  /// take.
  int bits = 0;

  /// As "RG32F".
  [[nodiscard]] std::string format() const;
  /// OpenGL's name for it.
  [[nodiscard]] Enum internal_format() const;
};

/// Binds the texture to unit 0, and to `framebuffer` as its colour. Throws `Error` unless it is a 2-D texture
/// that has an image.
void attach(const Session& gl, Name texture, const Object& framebuffer);

/// Of the texture that has just been attached.
TextureFacts inspect_texture(const Session& gl, Index max_size);

/// Of whatever is attached to the bound framebuffer, which is slower.
TextureFacts inspect_attachment(const Session& gl, Index max_size);

/// Whether that has the same format still.
bool has_format(const Session& gl, const TextureFacts& facts);

/// As `inspect_texture`, but quicker: false if it has been given another size or format since.
bool is_unchanged(const Session& gl, const TextureFacts& facts);

/// Throws `Error`, saying what would suit, if the array cannot lie in the texture.
void check_texture(const TextureFacts& facts, const Limits& limits, ElementType type, const Shape& shape);

}  // namespace argand::device::gl
