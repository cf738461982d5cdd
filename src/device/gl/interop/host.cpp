#include "device/gl/interop/host.hpp"

#include <atomic>
#include <utility>

#include "base/error.hpp"
#include "device/gl/square.hpp"

namespace argand::device::gl {
namespace {

constexpr Enum invalid_enum = 0x0500, invalid_value = 0x0501, invalid_operation = 0x0502;
constexpr Enum attachment_name = 0x8CD1, attribute_buffer = 0x889F;

/// A context may hold one error of each kind. A lost one reports that for ever.
Enum take_errors(const Api& gl) {
  const Enum first = gl.driver.take_error();
  for (int more = 0; first != 0 && more < 8 && gl.driver.take_error() != 0;) ++more;
  return first;
}

/// The only way to set the error flag is to earn it, by a call that has no other effect.
void raise_error(const Api& gl, Enum error) {
  if (error == invalid_enum) gl.Disable.unchecked(0);
  if (error == invalid_value) gl.Viewport.unchecked(0, 0, -1, -1);
  if (error == invalid_operation) gl.Uniform1i.unchecked(-2, 0);
}

[[noreturn]] void refuse(const char* what_is_current) {
  fail(ErrorCode::device_unavailable, "{} is current on this thread; make the borrowed one current first",
       what_is_current);
}

std::string new_mark(const void* owner) {
  static std::atomic<unsigned> marks{0};
  return fmt::format("// argand {} {}", owner, ++marks);
}

}  // namespace

void require_current_context(const Driver::Lookup& lookup) {
  const auto get_string = reinterpret_cast<const char* (*)(Enum)>(lookup("glGetString"));
  if (get_string != nullptr && get_string(version) != nullptr) return;
  fail(ErrorCode::device_unavailable, "no OpenGL context is current on this thread; make one current first");
}

Host::Host(const Api& gl, bool computes)
    : gl_(gl),
      pending_error_(take_errors(gl)),
      version_(gl),
      computes_(computes),
      mark_text_(new_mark(this)) {
  try {
    if (!(computes ? version_.has(43, 31) : version_.has(30, 20))) {
      fail(ErrorCode::device_unavailable, "it needs OpenGL {}, and the context has {}",
           computes ? "4.3 or ES 3.1" : "3.0 or ES 2.0", version_.text());
    }
    if (version_.has(30, 30)) Function<void(int, Name*)>(gl.driver, "glGenVertexArrays")(1, &vertex_array_);
    framebuffers_ = framebuffer_settings(gl, version_);
    vertices_ = vertex_settings(gl, version_, vertex_array_);
    common_ = common_settings(gl, version_);
    if (!computes) drawing_ = draw_settings(gl, version_);
    for (Settings* settings : {&framebuffers_, &vertices_, &common_, &drawing_}) take(*settings);
    take_units(1);
    make_marks();
    square_ = make_square(gl);
    use_square(gl, square_);
  } catch (...) {
    delete_objects();
    leave();
    throw;
  }
  leave();
}

Host::~Host() {
  try {
    enter();
  } catch (const Error&) {
    return;  // The objects go with their context.
  }
  delete_objects();
  leave();
}

void Host::make_marks() {
  const char* text = mark_text_.c_str();
  mark_shader_ = gl_.CreateShader(vertex_shader_type);
  gl_.ShaderSource(mark_shader_, 1, &text, nullptr);
  gl_.GenTextures(1, &mark_texture_);
  gl_.BindTexture(texture_2d, mark_texture_);
  gl_.GenFramebuffers(1, &mark_framebuffer_);
  gl_.BindFramebuffer(framebuffer_target, mark_framebuffer_);
  gl_.FramebufferTexture2D(framebuffer_target, color_attachment0, texture_2d, mark_texture_, 0);
}

void Host::delete_objects() noexcept {
  try {
    gl_.DeleteShader(mark_shader_);
    gl_.DeleteFramebuffers(1, &mark_framebuffer_);
    gl_.DeleteTextures(1, &mark_texture_);
    gl_.DeleteBuffers(1, &square_);
    if (vertex_array_ != 0)
      Function<void(int, const Name*)>(gl_.driver, "glDeleteVertexArrays")(1, &vertex_array_);
  } catch (const Error&) {
    // The driver has failed.
  }
}

bool Host::bears_our_marks() {
  if (gl_.IsShader(mark_shader_) == 0 || gl_.IsFramebuffer(mark_framebuffer_) == 0) return false;
  std::array<char, 64> text{};
  gl_.GetShaderSource(mark_shader_, text.size(), nullptr, text.data());
  if (mark_text_ != text.data()) return false;
  take(framebuffers_);
  int attached = 0;
  gl_.BindFramebuffer(framebuffer_target, mark_framebuffer_);
  gl_.GetFramebufferAttachmentParameteriv.unchecked(framebuffer_target, color_attachment0, attachment_name,
                                                    &attached);
  if (take_errors(gl_) != 0 || static_cast<Name>(attached) != mark_texture_) return false;

  if (vertex_array_ != 0 && Function<unsigned char(Name)>(gl_.driver, "glIsVertexArray")(vertex_array_) == 0)
    return false;
  take(vertices_);
  if (vertex_array_ == 0) use_square(gl_, square_);
  int corners = 0;
  Function<void(unsigned, Enum, int*)>(gl_.driver, "glGetVertexAttribiv")(corner_attribute, attribute_buffer,
                                                                          &corners);
  return static_cast<Name>(corners) == square_;
}

void Host::enter() {
  if (gl_.GetString.unchecked(gl::version) == nullptr) refuse("no OpenGL context");
  pending_error_ = take_errors(gl_);
  try {
    if (!bears_our_marks()) refuse("another OpenGL context");
    take(common_);
    take(drawing_);
    take_units(1);
  } catch (...) {
    leave();
    throw;
  }
}

void Host::take(const Settings& settings) {
  for (const Setting& setting : settings) {
    taken_.emplace_back(&setting, setting.get());
    if (setting.wanted && *setting.wanted != taken_.back().second) setting.set(*setting.wanted);
  }
}

void Host::take_units(std::size_t count) {
  for (; units_taken_ < count; ++units_taken_) {
    if (units_taken_ == units_.size())
      units_.push_back(unit_settings(gl_, version_, static_cast<unsigned>(units_taken_), computes_));
    take(units_[units_taken_]);
  }
}

void Host::leave() noexcept {
  for (; !taken_.empty(); taken_.pop_back()) {
    try {
      taken_.back().first->set(taken_.back().second);
    } catch (const Error&) {
      // The rest can still be put back.
    }
  }
  units_taken_ = 0;
  raise_error(gl_, std::exchange(pending_error_, 0));
}

}  // namespace argand::device::gl
