#pragma once

#include "device/gl/context/object.hpp"
#include "device/limits.hpp"

namespace argand::device::gl {

/// An array in a texture, laid out by `texture_grid`, with the framebuffer that draws to it.
class Texture final : public Buffer {
 public:
  struct Format {
    Enum internal;
    Enum channels;
    Enum channel_type;
    Index texel_bytes;
  };

  /// For 1 to 4 floats in a texel, unless they are packed.
  static Format format_of(int channels, bool packed);

  Texture(const std::shared_ptr<const Context>& context, const Limits& limits, ElementType type,
          const Shape& shape);

  /// Refers to somebody else's texture, of which the first `used` texels count, and its framebuffer.
  Texture(const std::shared_ptr<const Context>& context, Name texture, Name framebuffer, const Format& format,
          const kernel::Grid& texels, Index used);

  void write(const void* elements) override;
  void read(void* elements) const override;

  /// From an address, or from an offset in the bound unpack buffer.
  void write_from(const Session& gl, std::uintptr_t start) const;

  void bind_as_input(const Session& gl, unsigned unit) const;
  void bind_as_target(const Session& gl) const;

 private:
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
