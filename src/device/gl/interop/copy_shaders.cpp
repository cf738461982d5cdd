#include "device/gl/interop/copy_shaders.hpp"

#include <fmt/core.h>

namespace argand::device::gl {

std::string regrouping_shader(kernel::Dialect dialect, const TexelLayout& from, const TexelLayout& to,
                              Index floats) {
  const kernel::Glsl glsl(dialect);
  const bool is_es100 = dialect == kernel::Dialect::es100;
  std::string color = "fetch(position)";
  if (from.channels != to.channels) {
    color = "vec4(";
    for (Index channel = 0; channel < 4; ++channel) {
      const std::string place = fmt::format("(position * {} + {})", to.channels, channel);
      color +=
          channel < to.channels ? fmt::format("fetch({0} / {1})[{0} % {1}]", place, from.channels) : "0.0";
      color += channel < 3 ? ", " : ")";
    }
  }
  return fmt::format(
      "{preamble}{interface}\nuniform sampler2D input0;\n{helpers}"
      "vec4 fetch({integer} index) {{\n"
      "  {integer} row = {row};\n"
      "  {integer} column = index - row * {from_width};\n"
      "  return {fetch};\n"
      "}}\n"
      "void main() {{\n"
      "  {texel};\n"
      "  {integer} position = texel.y * {to_width} + texel.x;\n"
      "  if (position >= {texels}) discard;\n"
      "  {target} = {color};\n"
      "}}\n",
      fmt::arg("preamble", glsl.preamble()), fmt::arg("helpers", glsl.helpers()),
      fmt::arg("interface", is_es100 ? "varying vec2 place;" : "out vec4 color;"),
      fmt::arg("integer", glsl.type(kernel::Type::integer)),
      fmt::arg("row", glsl.quotient("index", from.width)), fmt::arg("from_width", glsl.integer(from.width)),
      fmt::arg("to_width", glsl.integer(to.width)),
      fmt::arg("fetch", is_es100 ? fmt::format("texture2D(input0, (vec2(column, row) + 0.5) / vec2({}, {}))",
                                               from.width, from.height)
                                 : "texelFetch(input0, ivec2(column, row), 0)"),
      fmt::arg("texel", is_es100
                            ? fmt::format("vec2 texel = floor(place * vec2({}, {}))", to.width, to.height)
                            : "ivec2 texel = ivec2(gl_FragCoord.xy)"),
      fmt::arg("texels", glsl.integer(floats / to.channels)),
      fmt::arg("target", is_es100 ? "gl_FragColor" : "color"), fmt::arg("color", color));
}

std::string gathering_shader(kernel::Dialect dialect, const TexelLayout& from) {
  return fmt::format(
      "{0}layout(local_size_x = {1}) in;\n"
      "layout(binding = 0) uniform highp sampler2D input0;\n"
      "layout(std430, binding = 1) writeonly buffer Output0 {{ float output0[]; }};\n"
      "uniform int parameter0;\n"
      "uniform int parameter1;\n"
      "void main() {{\n"
      "  int i = int(gl_GlobalInvocationID.x);\n"
      "  int index = parameter0 + i;\n"
      "  if (i >= parameter1) return;\n"
      "  vec4 texel = texelFetch(input0, ivec2(index % {3}, index / {3}), 0);\n"
      "  for (int channel = 0; channel < {2}; channel++) output0[{2} * i + channel] = texel[channel];\n"
      "}}\n",
      kernel::Glsl(dialect).preamble(), texels_per_group, from.channels, from.width);
}

std::string narrowing_shader(kernel::Dialect dialect) {
  return fmt::format(
      "{0}layout(local_size_x = {1}) in;\n"
      "layout(std430, binding = 0) readonly buffer Input0 {{ vec4 input0[]; }};\n"
      "layout(std430, binding = 1) writeonly buffer Output0 {{ uint output0[]; }};\n"
      "uniform int parameter1;\n"
      "void main() {{\n"
      "  int i = int(gl_GlobalInvocationID.x);\n"
      "  if (i < parameter1) output0[i] = packUnorm4x8(input0[i]);\n"
      "}}\n",
      kernel::Glsl(dialect).preamble(), texels_per_group);
}

kernel::Kernel interface_of_copy(bool computes) {
  kernel::Kernel copy{.name = "copy", .inputs = {{}}, .outputs = {{}}};
  if (!computes) return copy;
  copy.parameters = {{"first", kernel::Type::integer}, {"count", kernel::Type::integer}};
  copy.groups = {1, texels_per_group};
  return copy;
}

}  // namespace argand::device::gl
