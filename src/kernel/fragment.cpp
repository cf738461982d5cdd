#include "kernel/fragment.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "pack/glsl.hpp"

namespace argand::kernel {
namespace {

class FragmentPrinter {
 public:
  FragmentPrinter(const Kernel& kernel, const FragmentTarget& target)
      : kernel_(kernel),
        target_(target),
        glsl_(target.dialect),
        is_es100_(target.dialect == Dialect::es100),
        integer_(glsl_.type(Type::integer)) {}

  [[nodiscard]] std::string print() const {
    std::string text =
        fmt::format("{}{}\n{}\n{}", glsl_.preamble(), comment(kernel_.name), interface(), glsl_.helpers());
    if (target_.packed) text += pack::glsl_codec(pack::Format::parse("ieee32")) + '\n';
    for (std::size_t input = 0; input < kernel_.inputs.size(); ++input) text += loader(input) + '\n';
    return fmt::format("{}{} compute({} position) {{\n{}}}\n\n{}", text,
                       glsl_.type(kernel_.outputs[0].element()), integer_, print_statements(kernel_, glsl_),
                       entry_point());
  }

 private:
  [[nodiscard]] std::string interface() const {
    std::string text = is_es100_ ? "varying vec2 place;\n" : "out vec4 color;\n";
    for (std::size_t i = 0; i < kernel_.inputs.size(); ++i) {
      text += fmt::format("uniform sampler2D input{};  {}", i, comment(kernel_.inputs[i].name));
    }
    for (std::size_t i = 0; i < kernel_.parameters.size(); ++i) {
      text += fmt::format("uniform {} parameter{};  {}", glsl_.type(kernel_.parameters[i].type), i,
                          comment(kernel_.parameters[i].name));
    }
    return text;
  }

  /// The size in texels, as a `vec2`.
  [[nodiscard]] std::string texture_size(const Binding& binding, const Grid& grid) const {
    return fmt::format("vec2({}.0, {}.0)",
                       grid.width * texels_per_element(binding.is_complex, target_.packed), grid.height);
  }

  [[nodiscard]] std::string fetch(std::size_t input, std::string_view column) const {
    if (!is_es100_) return fmt::format("texelFetch(input{}, ivec2({}, row), 0)", input, column);
    return fmt::format("texture2D(input{}, (vec2({}, row) + 0.5) / {})", input, column,
                       texture_size(kernel_.inputs[input], target_.inputs[input]));
  }

  [[nodiscard]] std::string element(std::size_t input) const {
    const bool is_complex = kernel_.inputs[input].is_complex;
    if (!target_.packed) return fetch(input, "column") + (is_complex ? ".rg" : ".r");
    if (!is_complex) return fmt::format("ieee32_decode({})", fetch(input, "column"));
    return fmt::format("vec2(ieee32_decode({}),\n              ieee32_decode({}))",
                       fetch(input, "column + column"),
                       fetch(input, "column + column + " + glsl_.integer(1)));
  }

  [[nodiscard]] std::string loader(std::size_t input) const {
    const Index width = target_.inputs[input].width;
    return fmt::format(
        "{0} load{1}({2} index) {{\n"
        "  {2} row = {3};\n"
        "  {2} column = index - row * {4};\n"
        "  return {5};\n"
        "}}\n",
        glsl_.type(kernel_.inputs[input].is_complex ? Type::pair : Type::real), input, integer_,
        glsl_.quotient("index", width), glsl_.integer(width), element(input));
  }

  [[nodiscard]] std::string entry_point() const {
    const Binding& output = kernel_.outputs[0];
    const Grid& grid = target_.output;
    const bool split = texels_per_element(output.is_complex, target_.packed) == 2;

    // In ES 1.00 gl_FragCoord is mediump, which may not count past 1024. A varying can be highp.
    std::string text = is_es100_
                           ? fmt::format("  vec2 texel = floor(place * {});\n", texture_size(output, grid))
                           : "  ivec2 texel = ivec2(gl_FragCoord.xy);\n";
    text += fmt::format("  {} column = {};\n", integer_, split ? glsl_.quotient("texel.x", 2) : "texel.x");
    std::string position = fmt::format("texel.y * {} + column", glsl_.integer(grid.width));
    if (grid.width * grid.height > output.size) {  // Texels past the end must not read past an input's.
      position = fmt::format("min({}, {})", position, glsl_.integer(output.size - 1));
    }
    text += fmt::format("  {} result = compute({});\n", output.is_complex ? "vec2" : "float", position);

    const std::string_view color = split ? "ieee32_encode(texel.x == column + column ? result.x : result.y)"
                                   : target_.packed    ? "ieee32_encode(result)"
                                   : output.is_complex ? "vec4(result, 0.0, 1.0)"
                                                       : "vec4(result, 0.0, 0.0, 1.0)";
    return fmt::format("void main() {{\n{}  {} = {};\n}}\n", text, is_es100_ ? "gl_FragColor" : "color",
                       color);
  }

  const Kernel& kernel_;
  const FragmentTarget& target_;
  Glsl glsl_;
  bool is_es100_;
  std::string_view integer_;
};

}  // namespace

std::string print_fragment_shader(const Kernel& kernel, const FragmentTarget& target) {
  const auto is_past_fragments = [](const Instruction& line) { return line.op > Op::output; };
  if (kernel.uses_f64() || std::ranges::any_of(kernel.code, is_past_fragments)) {
    fail(ErrorCode::unsupported, "the kernel '{}' needs compute shaders", kernel.name);
  }
  return FragmentPrinter(kernel, target).print();
}

std::string print_vertex_shader(Dialect dialect) {
  const bool is_es100 = dialect == Dialect::es100;
  return fmt::format("{}\n{}\nvoid main() {{\n{}  gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);\n}}\n",
                     Glsl(dialect).preamble(),
                     is_es100 ? "attribute vec2 corner;\nvarying vec2 place;\n" : "in vec2 corner;\n",
                     is_es100 ? "  place = corner;\n" : "");
}

}  // namespace argand::kernel
