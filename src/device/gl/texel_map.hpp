// Shaders that are given as text, from one RGBA8 texture to another: the way to try the codecs and the
// device.
#pragma once

#include "device/gl/raster.hpp"
#include "device/survey.hpp"
#include "pack/shader.hpp"

namespace argand::device::gl {

using Words = Survey::Words;

class TexelMap {
 public:
  /// `backend` is of the tier `rgba8`. `functions` define `vec4 convert(vec4 texel)`, and may use the sampler
  /// `input0` and the uniform `one`, whose value the compiler cannot know. Their language is the backend's,
  /// unless `preamble` names another.
  TexelMap(RasterBackend& backend, std::string_view functions, std::string_view preamble = "");

  /// With a `shape`, the texture has those rows and columns.
  [[nodiscard]] Words operator()(const Words& texels, const Shape& shape = {}) const;

 private:
  RasterBackend& backend_;
  Shader shader_;
};

/// Runs the very text that `argand shader` prints. A device without float textures takes and gives floats as
/// `ieee32` texels, so that format's codec is judged along with each other one.
class ShaderCodec {
 public:
  /// `backend` speaks the target's language; for GLSL ES 1.00, any will do.
  ShaderCodec(RasterBackend& backend, const pack::Format& format, pack::Target target);

  [[nodiscard]] Words encode(const Words& floats) const { return encode_(floats); }
  [[nodiscard]] Words decode(const Words& texels) const { return decode_(texels); }

 private:
  TexelMap encode_;
  TexelMap decode_;
};

}  // namespace argand::device::gl
