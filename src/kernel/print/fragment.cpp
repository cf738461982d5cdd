#include "kernel/print/fragment.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "kernel/print/glsl.hpp"
#include "pack/glsl.hpp"

namespace argand::kernel {
namespace {

class FragmentPrinter final : public Glsl {
 public:
  FragmentPrinter(const Kernel& kernel, const FragmentTarget& target)
      : Glsl(target.dialect),
        kernel_(kernel),
        target_(target),
        is_es100_(target.dialect == Dialect::es100),
        integer_(Glsl::type(Type::integer)) {}

  [[nodiscard]] std::string print() const {
    std::string text = fmt::format("{}{}\n{}\n{}", preamble(), comment(kernel_.name), interface(), helpers());
    if (target_.packed) text += pack::glsl_codec(pack::Format::parse("ieee32")) + '\n';
    for (std::size_t input = 0; input < kernel_.inputs.size(); ++input) text += loader(input) + '\n';
    return fmt::format("{}{} compute({} position) {{\n{}}}\n\n{}", text, type(kernel_.outputs[0].element()),
                       integer_, print_statements(kernel_, *this), entry_point());
  }

  [[nodiscard]] std::string load(const Address& address) const override {
    return fmt::format("load{}({})", address.number, address.index);
  }

 private:
  [[nodiscard]] std::string interface() const {
    std::string text = is_es100_ ? "varying vec2 place;\n" : "out vec4 color;\n";
    for (std::size_t i = 0; i < kernel_.inputs.size(); ++i) {
      text += fmt::format("uniform sampler2D input{};  {}", i, comment(kernel_.inputs[i].name));
    }
    for (std::size_t i = 0; i < kernel_.parameters.size(); ++i) {
      text += fmt::format("uniform {} parameter{};  {}", type(kernel_.parameters[i].type), i,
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
    if (const Index shared = target_.inputs[input].elements_in_texel; shared > 1) {
      const std::string texel = fetch(input, quotient("column", shared));
      return is_complex ? fmt::format("(column & 1) == 0 ? {0}.rg : {0}.ba", texel)
                        : fmt::format("{}[{}]", texel, remainder("column", shared));
    }
    if (!target_.packed) return fetch(input, "column") + (is_complex ? ".rg" : ".r");
    if (!is_complex) return fmt::format("ieee32_decode({})", fetch(input, "column"));
    return fmt::format("vec2(ieee32_decode({}),\n              ieee32_decode({}))",
                       fetch(input, "column + column"), fetch(input, "column + column + " + integer(1)));
  }

  [[nodiscard]] std::string loader(std::size_t input) const {
    const Index width = target_.inputs[input].width;
    return fmt::format(
        "{0} load{1}({2} index) {{\n"
        "  {2} row = {3};\n"
        "  {2} column = index - row * {4};\n"
        "  return {5};\n"
        "}}\n",
        type(kernel_.inputs[input].element()), input, integer_, quotient("index", width), integer(width),
        element(input));
  }

  /// A fragment computes each of the elements that share its texel.
  [[nodiscard]] std::string entry_point_for_channels() const {
    const Grid& grid = target_.output;
    const bool is_complex = kernel_.outputs[0].is_complex;
    return fmt::format(
        "void main() {{\n"
        "  ivec2 texel = ivec2(gl_FragCoord.xy);\n"
        "  vec4 channels = vec4(0.0, 0.0, 0.0, 1.0);\n"
        "  for (int i = 0; i < {0}; i++) {{\n"
        "    {1} result = compute(texel.y * {2} + texel.x * {0} + i);\n"
        "    {3}\n"
        "  }}\n"
        "  color = channels;\n"
        "}}\n",
        grid.elements_in_texel, type(kernel_.outputs[0].element()), grid.width,
        is_complex ? "channels = vec4(channels.ba, result);" : "channels[i] = result;");
  }

  [[nodiscard]] std::string entry_point() const {
    if (target_.output.elements_in_texel > 1) return entry_point_for_channels();
    const Binding& result = kernel_.outputs[0];
    const Grid& grid = target_.output;
    const bool split = texels_per_element(result.is_complex, target_.packed) == 2;

    // In ES 1.00 gl_FragCoord is mediump, which may not count past 1024. A varying can be highp.
    std::string text = is_es100_
                           ? fmt::format("  vec2 texel = floor(place * {});\n", texture_size(result, grid))
                           : "  ivec2 texel = ivec2(gl_FragCoord.xy);\n";
    text += fmt::format("  {} column = {};\n", integer_, split ? quotient("texel.x", 2) : "texel.x");
    std::string position = fmt::format("texel.y * {} + column", integer(grid.width));
    if (grid.width * grid.height > result.size) {  // Texels past the end must not read past an input's.
      position = fmt::format("min({}, {})", position, integer(result.size - 1));
    }
    text += fmt::format("  {} result = compute({});\n", result.is_complex ? "vec2" : "float", position);

    const std::string_view color = split ? "ieee32_encode(texel.x == column + column ? result.x : result.y)"
                                   : target_.packed    ? "ieee32_encode(result)"
                                   : result.is_complex ? "vec4(result, 0.0, 1.0)"
                                                       : "vec4(result, 0.0, 0.0, 1.0)";
    return fmt::format("void main() {{\n{}  {} = {};\n}}\n", text, is_es100_ ? "gl_FragColor" : "color",
                       color);
  }

  const Kernel& kernel_;
  const FragmentTarget& target_;
  bool is_es100_;
  std::string_view integer_;
};

bool needs_groups(Op op) {
  switch (op) {
    case Op::thread:
    case Op::group:
    case Op::store:
    case Op::barrier:
      return true;
    case Op::constant:
    case Op::parameter:
    case Op::position:
    case Op::apply:
    case Op::load:
    case Op::part:
    case Op::variable:
    case Op::read:
    case Op::assign:
    case Op::loop:
    case Op::leave_if:
    case Op::branch:
    case Op::end:
    case Op::output:
      break;
  }
  return false;
}

}  // namespace

std::string print_fragment_shader(const Kernel& kernel, const FragmentTarget& target) {
  if (kernel.uses_f64() || kernel.storage_types() != std::vector{&f32_storage} ||
      std::ranges::any_of(kernel.code, needs_groups, &Instruction::op)) {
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
