#pragma once

#include <memory>
#include <mutex>

#include "device/gl/api.hpp"
#include "device/gl/egl.hpp"

namespace argand::device::gl {

/// The least that a context must offer. Drivers may give any later version that is compatible.
enum class Profile { gl43, es31, gl3, es3, es2 };

/// An OpenGL context of argand's own, without a window.
class Context {
 public:
  /// Throws `Error` if the driver has no such context.
  explicit Context(Profile profile);

  [[nodiscard]] Profile profile() const { return profile_; }

 private:
  friend class Session;

  /// A context or a surface of the display, with the function that destroys it.
  using Owned = std::unique_ptr<void, std::function<void(Egl::Handle)>>;

  const Egl& egl_ = Egl::get();
  Profile profile_;
  Owned handle_;
  /// Null unless the driver insists on one. Nothing is drawn to it.
  Owned surface_;
  Api api_{egl_.GetProcAddress};
  mutable std::recursive_mutex turn_;
};

/// The one way to call OpenGL. While it lives, this thread has the context to itself; afterwards the work is
/// flushed, and whichever context the thread had before is current again. Sessions may nest.
class Session {
 public:
  explicit Session(const Context& context);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const Api* operator->() const { return &context_.api_; }

 private:
  const Context& context_;
  std::scoped_lock<std::recursive_mutex> lock_;
  Egl::Handle previous_;
  Egl::Handle previous_display_;
  Egl::Handle previous_draw_;
  Egl::Handle previous_read_;
};

/// Owns one OpenGL object, and keeps its context alive.
class Object {
 public:
  enum class Kind { buffer, framebuffer, texture, program, vertex_shader, fragment_shader, compute_shader };

  Object(std::shared_ptr<const Context> context, Kind kind);
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object();

  [[nodiscard]] Name name() const { return name_; }
  [[nodiscard]] const Context& context() const { return *context_; }

 private:
  std::shared_ptr<const Context> context_;
  Kind kind_;
  Name name_ = 0;
};

}  // namespace argand::device::gl
