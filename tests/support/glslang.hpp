// Khronos's reference compiler as the judge of printed shaders, since Mesa accepts more than the language
// allows.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>

#include "device/program.hpp"
#include "support/devices.hpp"

namespace argand::test {

/// A fixture for tests that need glslangValidator.
class WithGlslang : public testing::Test {
 protected:
  void SetUp() override {
    if (!run("glslangValidator --version"))
      skip_outside_ci("glslangValidator is not installed (glslang-tools)");
  }

  /// `stage` is "vert", "frag" or "comp". ES 1.00 is held to the least that Appendix A of its specification
  /// demands.
  static testing::AssertionResult is_valid(const std::string& source, const std::string& stage = "frag") {
    const std::filesystem::path folder = testing::TempDir() + "argand-glslang-" + std::to_string(getpid());
    std::filesystem::create_directories(folder);
    std::ofstream(folder / ("shader." + stage)) << source;
    std::ofstream(folder / "limits.conf") << limits(source.starts_with("#version 100"));
    testing::AssertionResult result =
        run("cd '" + folder.string() + "' && glslangValidator limits.conf shader." + stage);
    std::filesystem::remove_all(folder);
    return result << source;
  }

  /// Checks each launch in every dialect, packed and not.
  static void expect_valid_shaders(const device::Program& program) {
    using enum kernel::Dialect;
    for (const kernel::Dialect dialect : {es100, es300, glsl130}) {
      for (const bool packed : {false, true}) {
        for (const device::Launch& launch : program.launches) {
          EXPECT_TRUE(is_valid(fragment_shader(program, launch, {"any", dialect, packed, 2048})));
        }
      }
    }
  }

 private:
  /// The validator's own limits, overridden by the least of ES 2.
  static std::string limits(bool strict) {
    static const std::string defaults = run("glslangValidator -c").message();
    if (!strict) return defaults;
    std::string text = defaults + "MaxTextureImageUnits 8\nMaxFragmentUniformVectors 16\nMaxDrawBuffers 1\n";
    for (const char* liberty :
         {"nonInductiveForLoops", "whileLoops", "doWhileLoops", "generalUniformIndexing",
          "generalAttributeMatrixVectorIndexing", "generalVaryingIndexing", "generalSamplerIndexing",
          "generalVariableIndexing", "generalConstantMatrixVectorIndexing"}) {
      text += liberty + std::string(" 0\n");
    }
    return text;
  }

  static testing::AssertionResult run(const std::string& command) {
    FILE* pipe = popen((command + " 2>&1").c_str(), "r");
    if (pipe == nullptr) return testing::AssertionFailure() << "no shell";
    std::string output;
    for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
    return testing::AssertionResult(pclose(pipe) == 0) << output;
  }
};

}  // namespace argand::test
