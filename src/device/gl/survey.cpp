// These shaders answer in plain bytes and use no codec, so that they work where the codecs fail.
#include "device/gl/survey.hpp"

#include <fmt/core.h>

#include "argand/error.hpp"
#include "device/gl/texel_map.hpp"

namespace argand::device::gl {
namespace {

constexpr std::uint32_t white = 0xffffffff;

/// The two ones come from a uniform and from the texel, so that no compiler can cancel them.
constexpr std::string_view precision_probe = R"(
vec4 convert(vec4 texel) {{
  {0} float unit = one;
  {0} float other_unit = floor(texel.r + 0.5);
  {0} float place = unit;
  float bits = 1.0;
  for (int i = 0; i < 60; ++i) {{
    place *= 0.5;
    {0} float sum = unit + place;
    if (sum > other_unit) bits += 1.0;
  }}
  return vec4(bits / 255.0);
}}
)";

/// It counts in bytes, which even 16-bit floats hold.
constexpr std::string_view loop_probe = R"(
vec4 convert(vec4 texel) {{
  vec3 count = vec3(0.0);
  for (float trip = 0.0; trip < {}.0; trip += 1.0) {{
    count.r += one;
    if (count.r == 256.0) count.rg = vec2(0.0, count.g + 1.0);
    if (count.g == 256.0) count.gb = vec2(0.0, count.b + 1.0);
  }}
  return vec4(count / 255.0, 0.0);
}}
)";

bool can_draw_to(RasterBackend& backend, Enum internal, Enum channels, Enum type) {
  const Session gl(*backend.context());
  const Object texture(backend.context(), Object::Kind::texture);
  const Object framebuffer(backend.context(), Object::Kind::framebuffer);
  gl->BindTexture(texture_2d, texture.name());
  gl->TexParameteri(texture_2d, texture_min_filter, nearest);
  gl->TexParameteri(texture_2d, texture_mag_filter, nearest);
  try {
    gl->TexImage2D(texture_2d, 0, internal, 4, 4, 0, channels, type, nullptr);
  } catch (const Error&) {
    return false;
  }
  gl->BindFramebuffer(framebuffer_target, framebuffer.name());
  gl->FramebufferTexture2D(framebuffer_target, color_attachment0, texture_2d, texture.name(), 0);
  return gl->CheckFramebufferStatus(framebuffer_target) == framebuffer_complete;
}

Index count_changed_bytes(RasterBackend& backend) {
  // Each value meets each place of an 8 x 8 dither pattern.
  constexpr Index side = 128;
  Words texels(side * side);
  for (Index i = 0; i < side * side; ++i) {
    const auto value = static_cast<std::uint32_t>(i / side / 8 * 16 + i % side / 8);
    texels[i] = value * 0x01010101 ^ 0xff55aa00;
  }
  const Words copies =
      TexelMap(backend, "vec4 convert(vec4 texel) { return texel; }\n")(texels, {side, side});
  Index changed = 0;
  for (Index i = 0; i < side * side; ++i) {
    for (int shift = 0; shift < 32; shift += 8)
      changed += ((texels[i] ^ copies[i]) >> shift & 255) != 0 ? 1 : 0;
  }
  return changed;
}

std::vector<std::string> find_float_targets(RasterBackend& backend) {
  std::vector<std::string> names;
  // ES 2 has no sized formats: there the type of the data picks one.
  const bool is_es2 = backend.context()->profile() == Profile::es2;
  const auto attempt = [&](const char* name, Enum sized, Enum channels, Enum type, Enum es2_type) {
    if (can_draw_to(backend, sized, channels, type) ||
        (is_es2 && can_draw_to(backend, channels, channels, es2_type))) {
      names.emplace_back(name);
    }
  };
  attempt("R32F", r32f, red, float_type, float_type);
  attempt("RG32F", rg32f, rg, float_type, float_type);
  attempt("RGBA32F", rgba32f, rgba, float_type, float_type);
  attempt("RGBA16F", rgba16f, rgba, half_float, half_float_oes);
  return names;
}

class GlSurvey final : public Survey {
 public:
  explicit GlSurvey(Profile profile) : backend_(Tier::rgba8, profile) {}

  [[nodiscard]] std::string description() const override { return backend_.description(); }
  [[nodiscard]] bool is_software() const override { return backend_.is_software(); }

  int precision(std::string_view qualifier) override {
    return static_cast<int>(TexelMap(backend_, fmt::format(precision_probe, qualifier))({white})[0] & 255);
  }

  Index loop_trips(Index wanted) override {
    return TexelMap(backend_, fmt::format(loop_probe, wanted))({white})[0] & 0xffffff;
  }

  [[nodiscard]] Index assumed_loop_trips() const override { return backend_.limits().max_loop_trips; }
  Index changed_bytes() override { return count_changed_bytes(backend_); }
  std::vector<std::string> renderable_float_formats() override { return find_float_targets(backend_); }

  Codec codec(const pack::Format& format) override {
    const auto shaders = std::make_shared<ShaderCodec>(backend_, format, pack::Target::glsl_es100);
    return {[shaders](const Words& floats) { return shaders->encode(floats); },
            [shaders](const Words& texels) { return shaders->decode(texels); }};
  }

 private:
  RasterBackend backend_;
};

}  // namespace

std::unique_ptr<Survey> start_survey(Profile profile) { return std::make_unique<GlSurvey>(profile); }

}  // namespace argand::device::gl
