#include "device/gl/texel_map.hpp"

#include <fmt/core.h>

#include <array>

#include "kernel/print/glsl.hpp"
#include "pack/glsl.hpp"

namespace argand::device::gl {
namespace {

std::string whole_shader(kernel::Dialect dialect, std::string_view functions, std::string_view preamble) {
  const bool is_es100 = dialect == kernel::Dialect::es100;
  return fmt::format(
      "{}{}uniform sampler2D input0;\nuniform float parameter0;\n#define one parameter0\n{}void main() {{ "
      "{}; }}\n",
      preamble.empty() ? kernel::Glsl(dialect).preamble() : preamble,
      is_es100 ? "varying vec2 place;\n" : "out vec4 color;\n", functions,
      is_es100 ? "gl_FragColor = convert(texture2D(input0, place))"
               : "color = convert(texelFetch(input0, ivec2(gl_FragCoord.xy), 0))");
}

/// One input and one parameter.
kernel::Kernel signature() {
  kernel::Kernel kernel{};
  kernel.inputs.emplace_back();
  kernel.parameters.emplace_back();
  return kernel;
}

TexelMap converter(RasterBackend& backend, const pack::Format& format, pack::Target target, bool encodes) {
  const bool has_bits = target != pack::Target::glsl_es100;
  const auto text_of = [&](const pack::Format& which) {
    return has_bits ? pack::shader_source(which, target) : pack::glsl_codec(which);
  };
  const std::string stem = pack::identifier(format);
  // The product keeps a compiler from seeing through a pair of arithmetic codecs.
  const std::string functions =
      fmt::format("{}{}vec4 convert(vec4 texel) {{ return {}_encode({}{}_decode(texel)); }}\n",
                  text_of(pack::Format::parse("ieee32")), format.bits() == 32 ? "" : text_of(format),
                  encodes ? stem : "ieee32", has_bits ? "" : "one * ", encodes ? "ieee32" : stem);
  return {backend, functions, target == pack::Target::glsl_330 ? "#version 330\n" : ""};
}

}  // namespace

TexelMap::TexelMap(RasterBackend& backend, std::string_view functions, std::string_view preamble)
    : backend_(backend),
      shader_(backend.context(), backend.limits().dialect,
              whole_shader(backend.limits().dialect, functions, preamble), signature()) {}

Words TexelMap::operator()(const Words& texels, const Shape& shape) const {
  const Shape layout = shape.empty() ? Shape{std::ssize(texels)} : shape;
  const std::unique_ptr<Buffer> input = backend_.allocate(ElementType::f32, layout);
  const std::unique_ptr<Buffer> output = backend_.allocate(ElementType::f32, layout);
  input->write(texels.data());
  draw(shader_, std::array<const Buffer*, 1>{input.get()}, std::array{1.0}, *output);
  Words results(texels.size());
  output->read(results.data());
  return results;
}

ShaderCodec::ShaderCodec(RasterBackend& backend, const pack::Format& format, pack::Target target)
    : encode_(converter(backend, format, target, true)), decode_(converter(backend, format, target, false)) {}

}  // namespace argand::device::gl
