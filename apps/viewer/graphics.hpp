// The viewer's own OpenGL.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "window.hpp"

namespace argand::viewer {

class Texture {
 public:
  enum class Format { byte, color, real, complex };

  /// Throws `Error` if the GPU cannot hold it. `texels` are bytes, RGB bytes, floats or pairs of them.
  Texture(Format format, std::int64_t width, std::int64_t height, const void* texels = nullptr);
  Texture(Texture&& other) noexcept;
  Texture& operator=(Texture&& other) noexcept;
  ~Texture();

  [[nodiscard]] unsigned name() const { return name_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

  void write(const void* texels) const;

  /// Prepares it to be shown smaller than it is.
  void make_mipmaps() const;

  /// With row 0 at the top.
  void show(ImDrawList& list, const Box& box) const;

 private:
  unsigned name_ = 0;
  Format format_;
  int width_;
  int height_;
};

/// A fragment shader that computes each texel of a texture. Its text is the body of a function that sets
/// `result` from `texel`, `size`, the samplers `a`, `b` and `c`, and the four `numbers`.
class Pass {
 public:
  explicit Pass(std::string_view body);
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;
  ~Pass();

  void draw(const Texture& target, std::initializer_list<const Texture*> sources,
            const std::array<float, 4>& numbers = {}) const;

 private:
  unsigned program_;
  unsigned framebuffer_ = 0;
  unsigned vertex_array_ = 0;
};

}  // namespace argand::viewer
