#include "device/gl/shader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "device/gl/square.hpp"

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

/// The driver keeps the stage for as long as the program has it.
void attach(const std::shared_ptr<const Context>& context, const Object& program, Object::Kind stage,
            std::string source) {
  const Session gl(*context);
  // A core profile need not take GLSL 1.30, and what argand writes means the same in 1.50.
  if (constexpr std::string_view old = "#version 130";
      source.starts_with(old) && gl.host() != nullptr && gl.host()->version().has(32, Version::never)) {
    source.replace(0, old.size(), "#version 150");
  }
  const Object shader(context, stage);
  const char* text = source.c_str();
  gl->ShaderSource(shader.name(), 1, &text, nullptr);
  gl->CompileShader(shader.name());
  check_status(shader, compile_status, gl->GetShaderiv, gl->GetShaderInfoLog);
  gl->AttachShader(program.name(), shader.name());
}

}  // namespace

Shader::Shader(const std::shared_ptr<const Context>& context, kernel::Dialect dialect,
               const std::string& source, const kernel::Kernel& kernel)
    : program_(context, Object::Kind::program),
      has_integers_(dialect != kernel::Dialect::es100),
      units_(kernel.inputs.size() + (kernel.is_compute() ? kernel.outputs.size() : 0)) {
  const Session gl(*context);
  if (kernel.is_compute()) {
    attach(context, program_, Object::Kind::compute_shader, source);
  } else {
    attach(context, program_, Object::Kind::vertex_shader, kernel::print_vertex_shader(dialect));
    attach(context, program_, Object::Kind::fragment_shader, source);
    gl->BindAttribLocation(program_.name(), corner_attribute, "corner");
  }
  gl->LinkProgram(program_.name());
  check_status(program_, link_status, gl->GetProgramiv, gl->GetProgramInfoLog);

  gl->UseProgram(program_.name());
  for (int i = 0; !kernel.is_compute() && i < std::ssize(kernel.inputs); ++i) {
    gl->Uniform1i(location(gl, fmt::format("input{}", i)), i);
  }
  for (const kernel::Parameter& parameter : kernel.parameters) {
    parameters_.push_back({location(gl, fmt::format("parameter{}", parameters_.size())), parameter.type});
  }
}

int Shader::location(const Session& gl, const std::string& uniform) const {
  return gl->GetUniformLocation(program_.name(), uniform.c_str());
}

void Shader::use(const Session& gl, std::span<const double> parameters) const {
  if (Host* host = gl.host()) host->take_units(units_);
  gl->UseProgram(program_.name());
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const auto [place, type] = parameters_.at(i);
    switch (type == kernel::Type::integer && !has_integers_ ? kernel::Type::real : type) {
      case kernel::Type::integer:
        gl->Uniform1i(place, static_cast<int>(parameters[i]));
        break;
      case kernel::Type::real:
        gl->Uniform1f(place, static_cast<float>(parameters[i]));
        break;
      case kernel::Type::real64:
        Function<void(int, double)>(gl->driver, "glUniform1d")(place, parameters[i]);  // ES lacks it.
        break;
      case kernel::Type::none:
      case kernel::Type::boolean:
      case kernel::Type::pair:
      case kernel::Type::pair64:
        fail(ErrorCode::invalid_argument, "a kernel's parameter must be one number");
    }
  }
}

}  // namespace argand::device::gl
