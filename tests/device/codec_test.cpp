// The codecs' GLSL on real drivers, against the CPU's codecs.
#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <random>

#include "device/gl/raster.hpp"
#include "pack/glsl.hpp"
#include "support/devices.hpp"

namespace argand::device::gl {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr Index side = 256;
constexpr Index count = side * side;

/// Every sign and exponent with mantissas at the edges and at float24's ties, then random ones. Subnormals
/// are left out, since GPUs flush them, and NaN is the one that shaders write.
std::vector<float> sample_values() {
  std::vector<std::uint32_t> patterns;
  for (std::uint32_t top = 0; top < 512; ++top) {
    for (const std::uint32_t mantissa : {0x0U, 0x1U, 0x3FU, 0x40U, 0x41U, 0xC0U, 0xFFU, 0x100U, 0xFFFFU,
                                         0x10000U, 0x400000U, 0x7FFFBFU, 0x7FFFC0U, 0x7FFFFFU}) {
      patterns.push_back(top << 23 | mantissa);
    }
  }
  for (std::mt19937 random(1); patterns.size() < count;) patterns.push_back(random());
  std::vector<float> values;
  for (const std::uint32_t pattern : patterns) {
    const auto value = std::bit_cast<float>(pattern);
    values.push_back(std::isnan(value) ? NAN : std::fpclassify(value) == FP_SUBNORMAL ? 0 : value);
  }
  return values;
}

Bytes encoded(const char* format, const std::vector<float>& values) {
  Bytes texels(4 * count);
  pack::encode(pack::Format::parse(format), values, texels, {.clamp = true});
  return texels;
}

/// Each device runs the codecs in its own dialect, between RGBA8 textures.
class GlslCodec : public test::OnDevice {
 protected:
  /// Decodes texels of one format in a shader, and encodes them in another.
  [[nodiscard]] Bytes convert(const Bytes& texels, const std::string& from, const std::string& to) const {
    RasterBackend backend(Tier::rgba8, dynamic_cast<GlBackend&>(Backend::of(device())).context()->profile());
    const kernel::Dialect dialect = backend.limits().dialect;
    const bool is_es100 = dialect == kernel::Dialect::es100;
    // The uniform keeps the compiler from seeing through the pair of codecs.
    const std::string source = fmt::format(
        "{}{}uniform sampler2D input0;\nuniform float parameter0;\n{}{}"
        "void main() {{ {} = {}_encode(parameter0 * {}_decode({}(input0, gl_FragCoord.xy / {}.0))); }}\n",
        kernel::Glsl(dialect).preamble(), is_es100 ? "" : "out vec4 color;\n",
        pack::glsl_codec(pack::Format::parse("ieee32")), pack::glsl_codec(pack::Format::parse("float24")),
        is_es100 ? "gl_FragColor" : "color", to, from, is_es100 ? "texture2D" : "texture", side);
    const auto input = backend.allocate(ElementType::f32, {side, side});
    const auto output = backend.allocate(ElementType::f32, {side, side});
    input->write(texels.data());
    draw(Shader(backend.context(), dialect, source, {.name = "", .inputs = {{}}, .parameters = {{}}}),
         std::array<const Buffer*, 1>{input.get()}, std::array{1.0}, *output);
    Bytes result(texels.size());
    output->read(result.data());
    return result;
  }

  static void expect_same(const Bytes& result, const Bytes& expected, const std::vector<float>& values) {
    int reported = 0;
    for (Index i = 0; i < count && reported < 8; ++i) {
      if (std::equal(&result[4 * i], &result[4 * i] + 4, &expected[4 * i])) continue;
      ++reported;
      ADD_FAILURE() << fmt::format("{:a} gave {} {} {} {}", values[i], result[4 * i], result[4 * i + 1],
                                   result[4 * i + 2], result[4 * i + 3]);
    }
  }
};

TEST_P(GlslCodec, Ieee32KeepsEveryBit) {
  const std::vector<float> values = sample_values();
  const Bytes texels = encoded("ieee32", values);
  expect_same(convert(texels, "ieee32", "ieee32"), texels, values);
}

TEST_P(GlslCodec, Float24EncodesAsTheCpuDoes) {
  const std::vector<float> values = sample_values();
  expect_same(convert(encoded("ieee32", values), "ieee32", "float24"), encoded("float24", values), values);
}

TEST_P(GlslCodec, Float24DecodesAsTheCpuDoes) {
  std::vector<float> values = sample_values();
  const Bytes texels = encoded("float24", values);
  pack::decode(pack::Format::parse("float24"), texels, values);
  expect_same(convert(texels, "float24", "ieee32"), encoded("ieee32", values), values);
}

INSTANTIATE_TEST_SUITE_P(On, GlslCodec, test::raster_devices(), test::device_label);

}  // namespace
}  // namespace argand::device::gl
