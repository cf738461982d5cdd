#pragma once

#include <deque>

#include "device/gl/state/settings.hpp"

namespace argand::device::gl {

/// Throws `Error` unless the thread has a current context.
void require_current_context(const Driver::Lookup& lookup);

/// A context that belongs to the caller. Between `enter` and `leave` it is in the state that argand's own
/// contexts are in, and `leave` undoes whatever argand has changed.
class Host {
 public:
  /// Takes the current context, for compute shaders or else for draws.
  Host(const Api& gl, bool computes);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();

  [[nodiscard]] const Version& version() const { return version_; }

  /// Throws `Error`, with nothing changed, if the context is not current.
  void enter();
  void leave() noexcept;

  /// Puts these aside until `leave`. They must last until then.
  void take(const Settings& settings);
  /// The same for the first `count` bindings of each kind.
  void take_units(std::size_t count);

 private:
  [[nodiscard]] bool bears_our_marks();
  void make_marks();
  void delete_objects() noexcept;

  const Api& gl_;
  /// The caller's unread error, which is raised again on leaving.
  Enum pending_error_;
  Version version_;
  bool computes_;

  // No call tells which context is current under every window system, so argand leaves marks. A shader's text
  // tells one share group from another. A framebuffer and a vertex array tell its members apart.
  std::string mark_text_;
  Name mark_shader_ = 0;
  Name mark_texture_ = 0;
  Name mark_framebuffer_ = 0;
  Name vertex_array_ = 0;
  Name square_ = 0;

  Settings framebuffers_;
  Settings vertices_;
  Settings common_;
  Settings drawing_;
  std::deque<Settings> units_;
  std::size_t units_taken_ = 0;
  /// With the values that they had.
  std::vector<std::pair<const Setting*, StateValue>> taken_;
};

}  // namespace argand::device::gl
