#pragma once

#include <memory>
#include <mutex>

#include "device/gl/context/egl.hpp"
#include "device/gl/context/profile.hpp"
#include "device/gl/interop/host.hpp"

namespace argand::device::gl {

/// An OpenGL context: one of argand's own, without a window, or one that is borrowed from the caller.
class Context {
 public:
  /// Throws `Error` if the driver has no such context.
  explicit Context(Profile profile);

  /// Borrows the current context, for compute shaders or else for draws. Throws `Error` if it is too old.
  Context(Driver::Lookup lookup, bool computes);

  [[nodiscard]] Profile profile() const { return profile_; }
  [[nodiscard]] bool is_borrowed() const { return host_ != nullptr; }

 private:
  friend class Session;

  /// A context or a surface of the display, with the function that destroys it.
  using Owned = std::unique_ptr<void, std::function<void(Egl::Handle)>>;

  /// Throws `Error` in a forked child.
  [[nodiscard]] std::recursive_mutex& turn() const;

  /// Null if the context is borrowed.
  const Egl* egl_ = nullptr;
  Owned handle_;
  /// Null unless the driver insists on one. Nothing is drawn to it.
  Owned surface_;
  Api api_;
  std::unique_ptr<Host> host_;
  Profile profile_;
  mutable std::recursive_mutex turn_;
  mutable int sessions_ = 0;
  /// Null if the driver has no such function, and in a borrowed context, whose owner watches for resets.
  Enum (*reset_status_)() = nullptr;
  mutable bool is_lost_ = false;
};

/// The one way to call OpenGL. While it lives, this thread has the context to itself. Afterwards the work in
/// argand's own context is flushed, and whichever context the thread had before is current again; a borrowed
/// context is back in the caller's state. Sessions may nest.
class Session {
 public:
  explicit Session(const Context& context);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const Api* operator->() const { return &context_.api_; }
  const Api& operator*() const { return context_.api_; }

  /// For after a read. Throws `Error` if the GPU was reset, so that what has been read is no result.
  void check_not_reset() const;

  /// Null unless the context is borrowed.
  [[nodiscard]] Host* host() const { return context_.host_.get(); }

 private:
  const Context& context_;
  std::scoped_lock<std::recursive_mutex> lock_;
  Egl::Handle previous_ = nullptr;
  Egl::Handle previous_display_ = nullptr;
  Egl::Handle previous_draw_ = nullptr;
  Egl::Handle previous_read_ = nullptr;
};

}  // namespace argand::device::gl
