// The codecs' GLSL on real drivers, against the CPU's codecs.
#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>

#include "device/gl/texel_map.hpp"
#include "support/devices.hpp"
#include "support/formats.hpp"
#include "verify/codecs.hpp"

namespace argand::device::gl {
namespace {

using pack::Format;
using pack::Target;
using verify::Verdict;

/// Softpipe interprets shaders, a hundred times slower than llvmpipe runs them.
bool is_slow() { return test::environment("ARGAND_TEST_DRIVER") == "softpipe"; }

/// Each target runs in a context of its own language, between RGBA8 textures.
class GlslCodec : public testing::TestWithParam<Target> {
 protected:
  void SetUp() override {
    constexpr std::array profiles{Profile::es2, Profile::es3, Profile::gl3};
    try {
      backend.emplace(Tier::rgba8, profiles.at(static_cast<std::size_t>(GetParam())));
    } catch (const Error& error) {
      return test::skip_outside_ci(error.what());
    }
    const std::string driver = test::environment("ARGAND_TEST_DRIVER");
    if (backend->description().find(driver) == std::string::npos) {
      test::skip_outside_ci("this run is for " + driver + ", but the driver is " + backend->description());
    }
  }

  /// The floats that `expression` gives at each of these texels.
  std::vector<float> evaluate(const Format& format, const std::string& expression, const Words& texels,
                              const Shape& shape = {}) {
    const std::string functions = fmt::format(
        "{}{}vec4 convert(vec4 texel) {{ return ieee32_encode({}); }}\n", shader_source(format, GetParam()),
        format.bits() == 32 ? "" : shader_source(Format::parse("ieee32"), GetParam()), expression);
    std::vector<float> values;
    for (const std::uint32_t bits : TexelMap(
             *backend, functions, GetParam() == Target::glsl_330 ? "#version 330\n" : "")(texels, shape)) {
      values.push_back(std::bit_cast<float>(bits));
    }
    return values;
  }

  std::optional<RasterBackend> backend;
};

TEST_P(GlslCodec, EveryFormatAgreesWithTheCpu) {
  const int count = is_slow() ? 2000 : 50000;
  for (const Format& format : test::every_format()) {
    SCOPED_TRACE(test::title(format));
    const ShaderCodec codec(*backend, format, GetParam());
    const Words floats = verify::sample_floats(format, count);
    const Words texels = verify::sample_texels(format, count);
    Verdict verdict = verify::judge_shader_encoder(format, floats, codec.encode(floats));
    verdict.add(verify::judge_shader_decoder(format, texels, codec.decode(texels)));
    EXPECT_EQ(verdict.wrong, 0) << verdict.example;
    EXPECT_EQ(verdict.specials_lost, 0);
    if (GetParam() != Target::glsl_es100) {
      EXPECT_EQ(verdict.flushed, 0);
    }
  }
}

TEST_P(GlslCodec, LargeSweepOfEveryTerrainCode) {
  const Format format = Format::parse("terrain-rgb");
  Words texels(1 << 24);
  for (std::uint32_t i = 0; i < texels.size(); ++i) texels[i] = i | 0xff000000;
  const Verdict verdict =
      verify::judge_shader_decoder(format, texels, ShaderCodec(*backend, format, GetParam()).decode(texels));
  EXPECT_EQ(verdict.wrong, 0) << verdict.example;
}

/// Errors of the two directions could cancel in a round trip, so each is tied to arithmetic of the shader's
/// own.
TEST_P(GlslCodec, Ieee32HoldsTheShadersOwnNumbers) {
  const Format format = Format::parse("ieee32");
  EXPECT_EQ(evaluate(format, "one * -123.456", {0})[0], -123.456F);
  const Words texels{std::bit_cast<std::uint32_t>(-123.456F), std::bit_cast<std::uint32_t>(3e-30F)};
  EXPECT_EQ(evaluate(format, "ieee32_decode(texel) * 3.0", texels), (std::vector{-123.456F * 3, 3e-30F * 3}));
}

TEST_P(GlslCodec, TheSamplerDecodesBeforeItBlends) {
  // Between 255.5 and 256.5 every format carries into another byte, which would wreck a blend of the bytes.
  const std::vector<float> grid{255.5, 256.5, 300, NAN, 100, -60, 20, 40};
  Words floats;
  for (const float value : grid) floats.push_back(std::bit_cast<std::uint32_t>(value));
  for (const Format& format : {Format::parse("ieee32"), Format::parse("float:e5m10"),
                               Format::parse("terrain-rgb"), Format::parse("linear24", {-100, 400})}) {
    SCOPED_TRACE(test::title(format));
    const auto sample = [&](double column, double row) {
      return evaluate(format,
                      fmt::format("{}_sample(input0, vec2(4.0, 2.0), one * vec2({:f}, {:f}))",
                                  identifier(format), (column + 0.5) / 4, (row + 0.5) / 2),
                      verify::encode_on_cpu(format, floats), {2, 4})[0];
    };
    EXPECT_NEAR(sample(0.5, 0), 256, 1e-4);
    EXPECT_NEAR(sample(0.25, 0.75), 0.25 * 255.75 + 0.75 * 60, 1e-4);
    EXPECT_NEAR(sample(2, 0), 300, 1e-4);
    EXPECT_NEAR(sample(9, 5), 40, 1e-4);
    EXPECT_NEAR(sample(-3, 0.5), 177.75, 1e-4);
    EXPECT_TRUE(std::isnan(sample(2.5, 0.5)));
  }
}

INSTANTIATE_TEST_SUITE_P(As, GlslCodec,
                         testing::Values(Target::glsl_es100, Target::glsl_es300, Target::glsl_330),
                         [](const testing::TestParamInfo<Target>& target) {
                           return std::string(name_in(pack::target_names, target.param)).replace(4, 1, "_");
                         });

}  // namespace
}  // namespace argand::device::gl
