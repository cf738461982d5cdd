// The shared printer assumes no C syntax: a language as far from C as WGSL fits it.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "kernel/builder.hpp"
#include "kernel/print/statements.hpp"
#include "support/sample_program.hpp"

namespace argand::kernel {
namespace {

/// The statements of WGSL, for arrays that need no unpacking.
class WgslSketch final : public Language {
 public:
  using Text = std::string_view;

  [[nodiscard]] std::string literal(Type of, double value) const override {
    if (of == Type::boolean) return value != 0 ? "true" : "false";
    if (of == Type::integer) return fmt::format("{}i", static_cast<Index>(value));
    return digits(value) + (of == Type::real ? "f" : "lf");
  }
  [[nodiscard]] std::string pair(Type of, Text real, Text imag) const override {
    return fmt::format("{}({}, {})", name_of(of), real, imag);
  }
  [[nodiscard]] std::string part(Text pair, bool is_imaginary) const override {
    return fmt::format("{}[{}i]", pair, is_imaginary ? 1 : 0);
  }
  [[nodiscard]] std::string apply(Function function, Type result,
                                  const std::array<Operand, 3>& operands) const override {
    const auto& [a, b, c] = operands;
    // WGSL converts nothing by itself.
    const Operand& sibling = function == Function::select ? c : a;
    EXPECT_TRUE(b.type == Type::none || b.type == sibling.type) << b.text << " beside " << sibling.text;
    return fmt::format(fmt::runtime(pattern_of(function)), a.text, b.text, c.text, name_of(result));
  }
  [[nodiscard]] std::string load(const Address& address) const override {
    return fmt::format("{}[{}]", address.name, address.index);
  }

  [[nodiscard]] std::string define(Type of, Text name, Text value) const override {
    return fmt::format("let {}: {} = {};", name, name_of(of), value);
  }
  [[nodiscard]] std::string define_if(Type of, Text name, Text condition, Text yes, Text no) const override {
    return fmt::format("{} if {} {{ {} }}", variable(of, name, no), condition, assign(name, yes));
  }
  [[nodiscard]] std::string variable(Type of, Text name, Text initial) const override {
    return fmt::format("var {}: {} = {};", name, name_of(of), initial);
  }
  [[nodiscard]] std::string assign(Text name, Text value) const override {
    return fmt::format("{} = {};", name, value);
  }
  [[nodiscard]] std::string store(const Address& address, Text value) const override {
    return assign(load(address), value);
  }
  [[nodiscard]] std::string begin_loop(Text counter, Index trips) const override {
    return fmt::format("var {0}: i32 = 0i; loop {{ if {0} == {1}i {{ break; }}", counter, trips);
  }
  [[nodiscard]] std::string leave_if(Text condition) const override {
    return fmt::format("if {} {{ break; }}", condition);
  }
  [[nodiscard]] std::string end_loop(Text counter) const override {
    return fmt::format("continuing {{ {} += 1i; }} }}", counter);
  }
  [[nodiscard]] std::string begin_branch(Text condition) const override {
    return fmt::format("if {} {{", condition);
  }
  [[nodiscard]] std::string end_branch() const override { return "}"; }
  [[nodiscard]] std::string barrier() const override { return "workgroupBarrier();"; }
  [[nodiscard]] std::string output(Text value) const override { return fmt::format("return {};", value); }

 private:
  static Text name_of(Type type) {
    switch (type) {
      case Type::boolean:
        return "bool";
      case Type::integer:
        return "i32";
      case Type::real:
        return "f32";
      case Type::pair:
        return "vec2<f32>";
      case Type::real64:
        return "f64";
      case Type::pair64:
        return "vec2<f64>";
      case Type::none:
        break;
    }
    ADD_FAILURE() << "a value has no type";
    return {};
  }

  /// {0} to {2} are the operands, and {3} is the result's type.
  static Text pattern_of(Function function) {
    switch (function) {
      case Function::negate:
        return "-{0}";
      case Function::add:
        return "{0} + {1}";
      case Function::subtract:
        return "{0} - {1}";
      case Function::multiply:
        return "{0} * {1}";
      case Function::divide:
        return "{0} / {1}";
      case Function::quotient:
        return "i32(u32({0}) / u32({1}))";
      case Function::remainder:
        return "i32(u32({0}) % u32({1}))";
      case Function::minimum:
        return "min({0}, {1})";
      case Function::maximum:
        return "max({0}, {1})";
      case Function::absolute:
        return "abs({0})";
      case Function::floor:
        return "floor({0})";
      case Function::square_root:
        return "sqrt({0})";
      case Function::log2:
        return "log2({0})";
      case Function::convert:
        return "{3}({0})";
      case Function::less:
        return "({0} < {1})";
      case Function::less_equal:
        return "({0} <= {1})";
      case Function::equal:
        return "({0} == {1})";
      case Function::either:
        return "{0} | {1}";
      case Function::both:
        return "{0} & {1}";
      case Function::opposite:
        return "!{0}";
      case Function::select:
        break;
    }
    return "select({2}, {1}, {0})";
  }
};

/// The operations that only compute kernels have, with f32 arithmetic on arrays of every storage type.
Kernel kernel_of_groups() {
  Builder builder("groups");
  const Memory<float> source = builder.input({"source", true, 8, &f64_storage});
  const Memory<float> target = builder.output({"target", false, 8, &i32_storage});
  const Memory<float> tile = builder.shared(4, true);
  const Integer place = builder.group() * 4 + builder.thread();
  tile.store(builder.thread(), source.load_if(place > 0, place));
  builder.barrier();
  builder.loop(3, [&] {
    const Real value = tile[3 - builder.thread()].imag;
    builder.leave_if(value < 0);
    target.store(place, {select(value < 0.5F, value, -2)});
  });
  return builder.finish(Groups{2, 4});
}

Kernel kernel_of_elements() { return test::sample_program().launches[0].kernel; }

TEST(Language, SpellsEveryPartOfAKernel) {
  EXPECT_EQ("\n" + print_statements(kernel_of_groups(), WgslSketch()), R"(
  let v3: i32 = group * 4i;
  let v4: i32 = v3 + thread;
  let v6: bool = (0i < v4);
  var v7: vec2<f64> = vec2<f64>(0.0lf, 0.0lf); if v6 { v7 = input0[v4]; }
  tile[thread] = vec2<f32>(f32(v7[0i]), f32(v7[1i]));
  workgroupBarrier();
  var trip13: i32 = 0i; loop { if trip13 == 3i { break; }
    let v16: i32 = 3i - thread;
    let v17: vec2<f32> = tile[v16];
    let v21: bool = (v17[1i] < 0.0f);
    if v21 { break; }
    let v24: bool = (v17[1i] < 0.5f);
    let v26: f32 = select(-2.0f, v17[1i], v24);
    output0[v4] = i32(v26);
  continuing { trip13 += 1i; } }
)");
}

TEST(Language, NoOperationLeaksTheSyntaxOfC) {
  std::vector<Instruction> code;
  std::string text;
  for (const Kernel& kernel : {kernel_of_elements(), kernel_of_groups()}) {
    code.insert(code.end(), kernel.code.begin(), kernel.code.end());
    text += print_statements(kernel, WgslSketch());
  }
  for (int op = 0; op <= static_cast<int>(Op::barrier); ++op) {
    EXPECT_GT(std::ranges::count(code, Op(op), &Instruction::op), 0) << op;
  }
  std::erase_if(code, [](const Instruction& line) { return line.op != Op::apply; });
  for (int function = 0; function <= static_cast<int>(Function::select); ++function) {
    EXPECT_GT(std::ranges::count(code, Function(function), &Instruction::function), 0) << function;
  }
  for (const char* c : {"?", "++", "&&", "||", ">>", "if (", "for", ".x", ".y", "int", "float", "double"}) {
    EXPECT_EQ(text.find(c), std::string::npos) << c << " in\n" << text;
  }
}

}  // namespace
}  // namespace argand::kernel
