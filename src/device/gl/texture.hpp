#pragma once

#include "device/gl/context.hpp"
#include "device/limits.hpp"

namespace argand::device::gl {

/// An array in a texture, laid out by `texture_grid`, with the framebuffer that draws to it.
class Texture final : public Buffer {
 public:
  Texture(const std::shared_ptr<const Context>& context, const Limits& limits, ElementType type,
          const Shape& shape);

  void write(const void* elements) override;
  void read(void* elements) const override;

  void bind_as_input(const Session& gl, unsigned unit) const;
  void bind_as_target(const Session& gl) const;

 private:
  struct Format {
    Enum internal;
    Enum channels;
    Enum channel_type;
    Index texel_bytes;
  };

  static Format format_of(ElementType type, bool packed);

  /// Calls `transfer(row, width, height, first_texel)` for rectangles that cover the texels in use.
  template <class Transfer>
  void for_each_band(const Transfer& transfer) const;

  Format format_;
  /// All three count texels.
  kernel::Grid grid_;
  Index used_;
  Object texture_;
  Object framebuffer_;
};

}  // namespace argand::device::gl
