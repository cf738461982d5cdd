#include "kernel/compute_shader.hpp"

#include "base/error.hpp"

namespace argand::kernel {
namespace {

std::string declarations(const Kernel& kernel, const Glsl& glsl) {
  std::string text = fmt::format("layout(local_size_x = {}) in;\n", kernel.groups.threads);
  int point = 0;
  for (const bool is_input : {true, false}) {
    int number = 0;
    for (const Binding& array : is_input ? kernel.inputs : kernel.outputs) {
      text += fmt::format("layout(std430, binding = {0}) {1}{2}buffer Array{0} {{ {3} {4}{5}[]; }};  {6}",
                          point++, array.is_table ? "restrict " : "", is_input ? "readonly " : "",
                          glsl.type(array.element()), is_input ? "input" : "output", number++,
                          comment(array.name));
    }
  }
  if (kernel.shared.size > 0) {
    text += fmt::format("shared {} tile[{}];\n", glsl.type(kernel.shared.element()), kernel.shared.size);
  }
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Parameter& parameter = kernel.parameters[i];
    text += fmt::format("uniform {} parameter{};  {}", glsl.type(parameter.type), i, comment(parameter.name));
  }
  return text + "uniform int first_group;\n";
}

}  // namespace

std::string print_compute_shader(const Kernel& kernel, Dialect dialect) {
  if (dialect != Dialect::glsl430 && kernel.uses_f64()) {
    fail(ErrorCode::unsupported, "the kernel '{}' needs f64, which OpenGL ES lacks", kernel.name);
  }
  const Glsl glsl(dialect);
  return fmt::format(
      "{}{}\n{}\n"
      "void main() {{\n"
      "  int thread = int(gl_LocalInvocationID.x);\n"
      "  int group = first_group + int(gl_WorkGroupID.x);\n"
      "{}}}\n",
      glsl.preamble(), comment(kernel.name), declarations(kernel, glsl), print_statements(kernel, glsl));
}

}  // namespace argand::kernel
