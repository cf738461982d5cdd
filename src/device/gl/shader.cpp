#include "device/gl/shader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "device/gl/texture.hpp"

namespace argand::device::gl {
namespace {

/// Shaders and programs report in the same way, through different functions.
void check_status(const Object& object, Enum status, const Function<void(Name, Enum, int*)>& query,
                  const Function<void(Name, int, int*, char*)>& read_log) {
  int accepted = 0;
  query(object.name(), status, &accepted);
  if (accepted != 0) return;
  std::string log(400, '\0');
  int length = 0;
  read_log(object.name(), static_cast<int>(log.size()), &length, log.data());
  log.resize(length);
  std::replace(log.begin(), log.end(), '\n', ' ');
  fail(ErrorCode::device_failure, "the OpenGL driver refused a shader: {}", log);
}

void compile(const Session& gl, const Object& shader, const std::string& source) {
  const char* text = source.c_str();
  gl->ShaderSource(shader.name(), 1, &text, nullptr);
  gl->CompileShader(shader.name());
  check_status(shader, compile_status, gl->GetShaderiv, gl->GetShaderInfoLog);
}

}  // namespace

Shader::Shader(const std::shared_ptr<const Context>& context, kernel::Dialect dialect,
               const std::string& source, std::size_t input_count, std::size_t parameter_count)
    : program_(context, Object::Kind::program) {
  const Session gl(*context);
  const Object vertex(context, Object::Kind::vertex_shader);
  const Object fragment(context, Object::Kind::fragment_shader);
  compile(gl, vertex, kernel::print_vertex_shader(dialect));
  compile(gl, fragment, source);
  gl->AttachShader(program_.name(), vertex.name());
  gl->AttachShader(program_.name(), fragment.name());
  gl->BindAttribLocation(program_.name(), corner_attribute, "corner");
  gl->LinkProgram(program_.name());
  check_status(program_, link_status, gl->GetProgramiv, gl->GetProgramInfoLog);

  const auto location = [&](std::string_view prefix, std::size_t number) {
    return gl->GetUniformLocation(program_.name(), fmt::format("{}{}", prefix, number).c_str());
  };
  gl->UseProgram(program_.name());
  for (std::size_t i = 0; i < input_count; ++i) gl->Uniform1i(location("input", i), static_cast<int>(i));
  for (std::size_t i = 0; i < parameter_count; ++i) parameter_locations_.push_back(location("parameter", i));
}

void Shader::draw(std::span<const Buffer* const> inputs, std::span<const float> parameters,
                  Buffer& output) const {
  const Session gl(program_.context());
  gl->UseProgram(program_.name());
  for (std::size_t i = 0; i < parameters.size(); ++i)
    gl->Uniform1f(parameter_locations_.at(i), parameters[i]);
  for (unsigned i = 0; i < inputs.size(); ++i) dynamic_cast<const Texture&>(*inputs[i]).bind_as_input(gl, i);
  dynamic_cast<const Texture&>(output).bind_as_target(gl);
  gl->DrawArrays(triangle_strip, 0, 4);
}

}  // namespace argand::device::gl
