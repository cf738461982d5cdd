#include "device/gl/interop/texture_facts.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "device/gl/texture.hpp"

namespace argand::device::gl {
namespace {

constexpr Enum texture_width = 0x1000, texture_height = 0x1001;

bool tells_sizes(const Session& gl) { return gl.host()->version().has(30, 31); }

Index level_parameter(const Session& gl, Enum which) {
  int value = 0;
  Function<void(Enum, int, Enum, int*)>(gl->driver, "glGetTexLevelParameteriv")(texture_2d, 0, which, &value);
  return value;
}

/// The facts without the size.
TextureFacts format_of_attachment(const Session& gl) {
  constexpr Enum red_bits = 0x0D52, red_size = 0x8212, component_type = 0x8211, color_encoding = 0x8210;
  constexpr int unsigned_normalized = 0x8C17, srgb = 0x8C40;
  if (gl->CheckFramebufferStatus(framebuffer_target) != framebuffer_complete) return {};
  const auto attachment = [&](Enum which) {
    int value = 0;
    gl->GetFramebufferAttachmentParameteriv(framebuffer_target, color_attachment0, which, &value);
    return value;
  };
  const Version& version = gl.host()->version();
  const bool is_es2 = !version.has(30, 30);
  std::array<int, 4> bits{};
  for (Enum i = 0; i < bits.size(); ++i) {
    if (is_es2) gl->GetIntegerv(red_bits + i, &bits.at(i));
    if (!is_es2) bits.at(i) = attachment(red_size + i);
  }
  const auto channels = static_cast<int>(4 - std::ranges::count(bits, 0));
  const bool is_even = std::count(bits.begin(), bits.begin() + channels, bits[0]) == channels;
  if (channels == 0 || (!is_even && bits != std::array{11, 11, 10, 0})) return {};
  const int kind = is_es2 ? unsigned_normalized : attachment(component_type);
  const bool is_srgb = version.has(30, 30, {"GL_EXT_sRGB"}) && attachment(color_encoding) == srgb;
  const bool is_rgba8 = kind == unsigned_normalized && bits[0] == 8 && channels == 4 && !is_srgb;
  const bool is_float = kind == float_type && bits[0] >= 11;
  return is_rgba8 || is_float ? TextureFacts{0, 0, channels, bits[0]} : TextureFacts{};
}

/// Before ES 3.1 there is no query for the size, but even an empty update must lie within the texture.
bool reaches(const Session& gl, const TextureFacts& facts, Index x, Index y) {
  const Texture::Format format = Texture::format_of(facts.channels, facts.bits == 8);
  gl->TexSubImage2D.unchecked(texture_2d, 0, static_cast<int>(x), static_cast<int>(y), 0, 0, format.channels,
                              format.channel_type, nullptr);
  return gl->driver.take_error() == 0;
}

/// A context that reports no errors leaves only this: a read outside the attached texture writes nothing.
bool can_be_read(const Session& gl, const TextureFacts& facts, Index x, Index y) {
  std::array<std::array<std::uint8_t, 16>, 2> texels{};
  texels[1].fill(1);
  for (auto& texel : texels) {
    gl->ReadPixels(static_cast<int>(x), static_cast<int>(y), 1, 1, rgba,
                   Texture::format_of(4, facts.bits == 8).channel_type, texel.data());
  }
  return texels[0][0] == texels[1][0];
}

/// The largest number up to `most` for which `holds` does.
template <class Predicate>
Index largest(Index most, const Predicate& holds) {
  Index least = 0;
  while (least < most) {
    const Index middle = (least + most + 1) / 2;
    if (holds(middle)) {
      least = middle;
    } else {
      most = middle - 1;
    }
  }
  return least;
}

}  // namespace

Enum TextureFacts::internal_format() const {
  constexpr Enum rgba8 = 0x8058, r11f_g11f_b10f = 0x8C3A;
  constexpr std::array<Enum, 4> halves{0x822D, 0x822F, 0x881B, 0x881A};
  if (bits < 16) return bits == 8 ? rgba8 : r11f_g11f_b10f;
  return bits == 16 ? halves.at(channels - 1) : Texture::format_of(channels, false).internal;
}

std::string TextureFacts::format() const {
  if (bits == 11) return "R11F_G11F_B10F";
  return fmt::format("{}{}{}", std::string_view("RGBA", channels), bits, bits > 8 ? "F" : "");
}

void attach(const Session& gl, Name texture, const Object& framebuffer) {
  if (gl->IsTexture(texture) == 0)
    fail(ErrorCode::invalid_argument, "{} is not the name of a texture in this context", texture);
  gl->ActiveTexture(texture0);
  gl->BindTexture.unchecked(texture_2d, texture);
  if (gl->driver.take_error() != 0)
    fail(ErrorCode::invalid_argument,
         "the texture {} is not a GL_TEXTURE_2D; for an array texture, borrow a layer", texture);
  gl->BindFramebuffer(framebuffer_target, framebuffer.name());
  gl->FramebufferTexture2D(framebuffer_target, color_attachment0, texture_2d, texture, 0);
}

TextureFacts inspect_attachment(const Session& gl, Index max_size) {
  TextureFacts facts = format_of_attachment(gl);
  if (facts.bits == 0) return facts;
  facts.width = largest(max_size, [&](Index x) { return can_be_read(gl, facts, x - 1, 0); });
  facts.height = largest(max_size, [&](Index y) { return can_be_read(gl, facts, 0, y - 1); });
  return facts;
}

bool has_format(const Session& gl, const TextureFacts& facts) {
  const TextureFacts now = format_of_attachment(gl);
  return now.channels == facts.channels && now.bits == facts.bits;
}

TextureFacts inspect_texture(const Session& gl, Index max_size) {
  TextureFacts facts = format_of_attachment(gl);
  if (facts.bits == 0) return facts;
  if (tells_sizes(gl)) {
    facts.width = level_parameter(gl, texture_width);
    facts.height = level_parameter(gl, texture_height);
  } else if (reaches(gl, facts, max_size + 1, 0)) {
    return inspect_attachment(gl, max_size);
  } else {
    facts.width = largest(max_size, [&](Index x) { return reaches(gl, facts, x, 0); });
    facts.height = largest(max_size, [&](Index y) { return reaches(gl, facts, 0, y); });
  }
  return facts;
}

bool is_unchanged(const Session& gl, const TextureFacts& facts) {
  if (!has_format(gl, facts)) return false;
  if (!tells_sizes(gl)) return reaches(gl, facts, facts.width, facts.height);
  return level_parameter(gl, texture_width) == facts.width &&
         level_parameter(gl, texture_height) == facts.height;
}

void check_texture(const TextureFacts& facts, const Limits& limits, ElementType type, const Shape& shape) {
  if (is_f64(type)) fail(ErrorCode::invalid_argument, "no texture holds f64 numbers; borrow a buffer");
  if (facts.bits == 0 || (limits.packed && facts.bits != 8)) {
    fail(ErrorCode::invalid_argument, "the texture {}, but {} needs {}",
         facts.bits == 0 ? "has no image or a format that cannot hold an array" : "is " + facts.format(),
         limits.name, limits.packed ? "RGBA8" : "a float or RGBA8 one that can be drawn to");
  }
  if (is_complex(type) && facts.channels % 2 != 0) {
    fail(ErrorCode::invalid_argument,
         "the texture is {}, but complex numbers need pairs of channels, as in RG32F", facts.format());
  }

  Shape texels = shape;
  if (const Index in_texel = limits.packed ? 1 : facts.channels / (is_complex(type) ? 2 : 1); in_texel > 1) {
    if (shape.size() < 2 || shape.back() != in_texel) {
      fail(ErrorCode::invalid_argument,
           "each texel of {} holds {} {} numbers, so they must be the last of several axes, but the shape is "
           "{}",
           facts.format(), in_texel, is_complex(type) ? "complex" : "real", to_string(shape));
    }
    texels = Shape(std::span(shape.begin(), shape.size() - 1));
  }
  const Index span = kernel::texels_per_element(is_complex(type), limits.packed);
  const Index count = element_count(texels) * span;
  const Index width = texels.size() > 1 ? texels.back() * span : round_up(facts.width, span);
  const Index height = count == 0 ? 0 : divide_up(count, width);
  if (facts.width != width || facts.height != height) {
    fail(ErrorCode::invalid_argument, "the texture is {} wide and {} high, but the shape {} needs {} and {}",
         facts.width, facts.height, to_string(shape), width, height);
  }
}

}  // namespace argand::device::gl
