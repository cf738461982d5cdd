#include "kernel/print/fragment.hpp"

#include "kernel/print/statements.hpp"
#include "pack/glsl.hpp"
#include "support/glslang.hpp"
#include "support/sample_program.hpp"

namespace argand::kernel {
namespace {

using FragmentShader = test::WithGlslang;

std::string packed_es100(const device::Program& program) {
  return fragment_shader(program, program.launches[0], {"any", Dialect::es100, true, 64});
}

TEST_F(FragmentShader, TheJudgeRefusesWhatES2MayRefuse) {
  const auto with_loop = [](const std::string& bound) {
    return "#version 100\nprecision highp float;\nuniform int n;\nvoid main() { for (int i = 0; i < " +
           bound + "; i++) gl_FragColor += 1.0; }\n";
  };
  EXPECT_TRUE(is_valid(with_loop("4")));
  EXPECT_FALSE(is_valid(with_loop("n")));
}

TEST_F(FragmentShader, EveryOperationIsValidInEveryDialect) {
  const device::Program program = test::sample_program();
  const std::vector<Instruction>& code = program.launches[0].kernel.code;
  for (int op = 0; op <= static_cast<int>(Op::output); ++op) {
    EXPECT_TRUE(std::any_of(code.begin(), code.end(), [&](const auto& line) { return line.op == Op(op); }))
        << op;
  }
  for (int function = 0; function <= static_cast<int>(Function::select); ++function) {
    const auto applies_it = [&](const Instruction& line) {
      return line.op == Op::apply && line.function == Function(function);
    };
    EXPECT_TRUE(std::any_of(code.begin(), code.end(), applies_it)) << function;
  }
  expect_valid_shaders(program);
  for (const Dialect dialect : {Dialect::es100, Dialect::es300, Dialect::glsl130}) {
    EXPECT_TRUE(is_valid(print_vertex_shader(dialect), "vert"));
  }
}

TEST_F(FragmentShader, NamesStayComments) {
  const device::Program program = test::sample_program("two\nlines\rof */ \"caf\u00e9\" #1 \\");
  expect_valid_shaders(program);
  const std::string odd = packed_es100(program);
  const std::string plain = packed_es100(test::sample_program());
  EXPECT_EQ(std::count(odd.begin(), odd.end(), '\n'), std::count(plain.begin(), plain.end(), '\n'));
  EXPECT_EQ(odd.find('\\'), std::string::npos);
}

TEST(PackedShader, HoldsThePublishedCodecUnchanged) {
  EXPECT_NE(packed_es100(test::sample_program()).find(pack::glsl_codec(pack::Format::parse("ieee32"))),
            std::string::npos);
}

TEST(GlslLiteral, ReadsBackAsTheSameFloat) {
  for (const float value : {0.1F, -0.70710677F, 16777215.0F, 1e-30F, 3e20F, 1 / 3.0F}) {
    EXPECT_EQ(std::stof(digits(value)), value);
  }
  EXPECT_EQ(digits(2.0F), "2.0");
}

}  // namespace
}  // namespace argand::kernel
