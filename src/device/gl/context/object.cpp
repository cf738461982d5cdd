#include "device/gl/context/object.hpp"

#include "base/error.hpp"

namespace argand::device::gl {

Object::Object(std::shared_ptr<const Context> context, Kind kind)
    : context_(std::move(context)), kind_(kind) {
  const Session gl(*context_);
  switch (kind) {
    case Kind::buffer:
      gl->GenBuffers(1, &name_);
      break;
    case Kind::framebuffer:
      gl->GenFramebuffers(1, &name_);
      break;
    case Kind::texture:
      gl->GenTextures(1, &name_);
      break;
    case Kind::program:
      name_ = gl->CreateProgram();
      break;
    case Kind::vertex_shader:
      name_ = gl->CreateShader(vertex_shader_type);
      break;
    case Kind::fragment_shader:
      name_ = gl->CreateShader(fragment_shader_type);
      break;
    case Kind::compute_shader:
      name_ = gl->CreateShader(compute_shader_type);
      break;
  }
  if (name_ == 0) fail(ErrorCode::device_failure, "the OpenGL driver could not create an object");
}

Object::~Object() {
  if (!kind_) return;
  try {
    const Session gl(*context_);
    switch (*kind_) {
      case Kind::buffer:
        gl->DeleteBuffers(1, &name_);
        break;
      case Kind::framebuffer:
        gl->DeleteFramebuffers(1, &name_);
        break;
      case Kind::texture:
        gl->DeleteTextures(1, &name_);
        break;
      case Kind::program:
        gl->DeleteProgram(name_);
        break;
      case Kind::vertex_shader:
      case Kind::fragment_shader:
      case Kind::compute_shader:
        gl->DeleteShader(name_);
        break;
    }
  } catch (const Error&) {
    // The driver has failed or shut down, or a borrowed context is not current. The object goes with its
    // context.
  }
}

}  // namespace argand::device::gl
