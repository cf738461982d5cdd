// The judges must be able to say no.
#include "verify/codecs.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace argand::verify {
namespace {

using pack::Format;

std::uint32_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }

TEST(Judges, TellWrongResultsFromAShadersLimits) {
  const Format format = Format::parse("ieee32");
  const Words given{bits(1), bits(1e-40F), bits(-0.0F), bits(NAN), bits(NAN), bits(2), bits(1e-40F)};
  const Words results{bits(1), bits(0), bits(0), bits(-NAN), bits(0), bits(2) + 1, bits(2e-40F)};
  for (const auto judge : {judge_shader_encoder, judge_shader_decoder}) {
    const Verdict verdict = judge(format, given, results);
    EXPECT_EQ(verdict.checked, 7);
    EXPECT_EQ(verdict.flushed, 1);
    EXPECT_EQ(verdict.specials_lost, 2);
    EXPECT_EQ(verdict.wrong, 2);
  }
  EXPECT_EQ(judge_shader_encoder(format, given, results).example,
            "ieee32 turns 2 into (1, 0, 0, 64), not (0, 0, 0, 64)");
}

TEST(Judges, ALinearFormatMayDifferOnlyAtATieOrInTheLastPlace) {
  const Format format = Format::parse("linear16", {0, 65535});
  const auto texel = [&](double value) { return reference_encode(format, value); };
  EXPECT_EQ(judge_shader_encoder(format, {bits(4.5), bits(4.499)}, {texel(5), texel(5)}).wrong, 0);
  EXPECT_EQ(judge_shader_encoder(format, {bits(4.5), bits(4.49)}, {texel(6), texel(5)}).wrong, 2);
  EXPECT_EQ(
      judge_shader_decoder(format, {texel(40000), texel(40000)}, {bits(40000) + 1, bits(40000) + 2}).wrong,
      1);
}

TEST(Judges, TheSampleHasTheTiesOfItsFormat) {
  const Words floats = sample_floats(Format::parse("float:e5m10"), 0);
  for (const float tie : {65520.0F, 0x1p-25F, 2 + 0x1p-10F}) {
    for (const std::uint32_t pattern : {bits(tie) - 1, bits(tie), bits(tie) + 1}) {
      EXPECT_NE(std::find(floats.begin(), floats.end(), pattern), floats.end()) << tie;
    }
  }
}

}  // namespace
}  // namespace argand::verify
