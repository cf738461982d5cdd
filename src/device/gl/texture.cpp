#include "device/gl/texture.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "base/error.hpp"

namespace argand::device::gl {
namespace {

static_assert(std::endian::native == std::endian::little,
              "floats are copied as the ieee32 texels that they are");

/// Transfers go in bands of about this many texels, which bounds the staging memory, ours and the driver's.
constexpr Index band_texels = 1 << 18;

}  // namespace

Texture::Format Texture::format_of(int channels, bool packed) {
  if (packed) return {rgba, rgba, unsigned_byte, 4};
  if (channels == 4) return {rgba32f, rgba, float_type, 16};
  constexpr Enum rgb = 0x1907, rgb32f = 0x8815;
  if (channels == 3) return {rgb32f, rgb, float_type, 12};
  return channels == 2 ? Format{rg32f, rg, float_type, 8} : Format{r32f, red, float_type, 4};
}

Texture::Texture(const std::shared_ptr<const Context>& context, const Limits& limits, ElementType type,
                 const Shape& shape)
    : format_(format_of(is_complex(type) ? 2 : 1, limits.packed)),
      grid_(texture_grid(limits, type, shape)),
      used_(element_count(shape) * kernel::texels_per_element(is_complex(type), limits.packed)),
      texture_(context, Object::Kind::texture),
      framebuffer_(context, Object::Kind::framebuffer) {
  grid_.width *= kernel::texels_per_element(is_complex(type), limits.packed);
  const Session gl(*context);
  bind_as_input(gl, 0);
  // ES 2 samples a texture of any size only if it is clamped and has no mipmaps.
  gl->TexParameteri(texture_2d, texture_min_filter, nearest);
  gl->TexParameteri(texture_2d, texture_mag_filter, nearest);
  gl->TexParameteri(texture_2d, texture_wrap_s, clamp_to_edge);
  gl->TexParameteri(texture_2d, texture_wrap_t, clamp_to_edge);
  gl->TexImage2D(texture_2d, 0, format_.internal, static_cast<int>(grid_.width),
                 static_cast<int>(grid_.height), 0, format_.channels, format_.channel_type, nullptr);
  bind_as_target(gl);
  gl->FramebufferTexture2D(framebuffer_target, color_attachment0, texture_2d, texture_.name(), 0);
  if (const Enum status = gl->CheckFramebufferStatus(framebuffer_target); status != framebuffer_complete) {
    fail(ErrorCode::unsupported, "the OpenGL driver cannot draw to a {} x {} {} texture (status {:#x})",
         grid_.width, grid_.height, limits.packed ? "RGBA8" : "float", status);
  }
}

Texture::Texture(const std::shared_ptr<const Context>& context, Name texture, Name framebuffer,
                 const Format& format, const kernel::Grid& texels, Index used)
    : format_(format),
      grid_(texels),
      used_(used),
      texture_(context, texture),
      framebuffer_(context, framebuffer) {}

void Texture::bind_as_input(const Session& gl, unsigned unit) const {
  gl->ActiveTexture(texture0 + unit);
  gl->BindTexture(texture_2d, texture_.name());
}

void Texture::bind_as_target(const Session& gl) const {
  gl->BindFramebuffer(framebuffer_target, framebuffer_.name());
  gl->Viewport(0, 0, static_cast<int>(grid_.width), static_cast<int>(grid_.height));
}

template <class Transfer>
void Texture::for_each_band(const Transfer& transfer) const {
  for (Index first = 0; first < used_;) {
    const Index width = std::min(grid_.width, used_ - first);
    const Index height = std::min((used_ - first) / width, divide_up(band_texels, width));
    transfer(static_cast<int>(first / grid_.width), static_cast<int>(width), static_cast<int>(height), first);
    first += width * height;
  }
}

void Texture::write(const void* elements) {
  write_from(Session(texture_.context()), reinterpret_cast<std::uintptr_t>(elements));
}

void Texture::write_from(const Session& gl, std::uintptr_t start) const {
  bind_as_input(gl, 0);
  for_each_band([&](int row, int width, int height, Index first) {
    gl->TexSubImage2D(texture_2d, 0, 0, row, width, height, format_.channels, format_.channel_type,
                      reinterpret_cast<const void*>(start + first * format_.texel_bytes));
  });
}

void Texture::read(void* elements) const {
  const Session gl(texture_.context());
  bind_as_target(gl);
  const bool direct = format_.channels == rgba || texture_.context().profile() == Profile::gl3;
  std::vector<std::array<float, 4>> wide;
  for_each_band([&](int row, int width, int height, Index first) {
    std::byte* target = static_cast<std::byte*>(elements) + first * format_.texel_bytes;
    if (direct) return gl->ReadPixels(0, row, width, height, format_.channels, format_.channel_type, target);
    // ES promises to read floats only as RGBA.
    wide.resize(static_cast<std::size_t>(width) * height);
    gl->ReadPixels(0, row, width, height, rgba, float_type, wide.data());
    for (const auto& texel : wide) {
      target = std::copy_n(reinterpret_cast<const std::byte*>(texel.data()), format_.texel_bytes, target);
    }
  });
  gl.check_not_reset();
}

}  // namespace argand::device::gl
