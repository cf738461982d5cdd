// What `argand shader` prints, before any driver sees it.
#include <fmt/core.h>

#include "pack/glsl.hpp"
#include "pack/shader.hpp"
#include "support/errors.hpp"
#include "support/formats.hpp"
#include "support/glslang.hpp"

namespace argand::pack {
namespace {

using ShaderText = test::WithGlslang;

TEST_F(ShaderText, NeedsOnlyAVersionLineAndAllFormatsCanStandTogether) {
  for (const auto& [target, version] :
       {std::pair{Target::glsl_es100, "100"}, {Target::glsl_es300, "300 es"}, {Target::glsl_330, "330"}}) {
    std::string source = fmt::format("#version {}\n", version);
    for (const Format& format : test::every_format()) {
      if (source.find(identifier(format) + "_decode") == std::string::npos)
        source += shader_source(format, target);
    }
    EXPECT_TRUE(is_valid(source + "void main() {}\n"));
  }
}

TEST_F(ShaderText, Es100AvoidsTheFunctionsThatGpusRoundAndIsWhatKernelsUse) {
  for (const Format& format : test::every_format()) {
    const std::string text = shader_source(format, Target::glsl_es100);
    for (const char* word : {"exp2", "log2", "pow(", "exp(", "log("})
      EXPECT_EQ(text.find(word), std::string::npos);
    EXPECT_NE(text.find(glsl_codec(format)), std::string::npos);
  }
}

TEST_F(ShaderText, ARangeThatFloatsCannotWorkInIsRefused) {
  for (const Range range : {Range{0, 1e39}, {0, 1e-30}, {1e9, 1e9 + 1}}) {
    EXPECT_TRUE(test::fails_with(ErrorCode::unsupported, "cannot work in the range",
                                 [&] { shader_source(Format::parse("linear24", range), Target::glsl_330); }));
  }
}

}  // namespace
}  // namespace argand::pack
