#pragma once

#include <imgui.h>

#include <memory>
#include <string>
#include <vector>

#include "argand/device.hpp"

struct GLFWwindow;

namespace argand::viewer {

/// A part of the window, in its own units from the top left corner.
struct Box {
  [[nodiscard]] bool contains(double at_x, double at_y) const {
    return at_x >= x && at_x < x + width && at_y >= y && at_y < y + height;
  }
  [[nodiscard]] ImVec2 corner() const { return {static_cast<float>(x), static_cast<float>(y)}; }
  [[nodiscard]] ImVec2 size() const { return {static_cast<float>(width), static_cast<float>(height)}; }
  [[nodiscard]] ImVec2 far_corner() const {
    return {static_cast<float>(x + width), static_cast<float>(y + height)};
  }

  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

/// Views take events in order rather than once a frame, so a slow frame loses no part of a gesture.
struct Event {
  enum class Kind { move, press, release, scroll, key };
  /// The keys that type no letter.
  enum Key { left = -1, right = -2, up = -3, down = -4, home = -5 };

  Kind kind;
  /// The pointer.
  double x;
  double y;
  /// Of a button, 0 for the left and 1 for the right. Of a key, its letter in lower case, or a `Key`.
  int code = 0;
  /// The wheel's notches, away from the user.
  double notches = 0;
};

/// What fills the window.
class Page {
 public:
  virtual ~Page() = default;

  virtual void handle(const Event& event) = 0;
  /// Lays itself out with Dear ImGui, and returns the window's title.
  virtual std::string draw() = 0;
  /// True while it changes without input.
  [[nodiscard]] virtual bool is_busy() const = 0;
};

/// A window with Dear ImGui in it, whose OpenGL context is current for as long as it lives.
class Window {
 public:
  /// Throws `Error` if there is no display, or no OpenGL 3.0.
  Window(int width, int height);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// The window's context. Every copy must be gone before the window is.
  [[nodiscard]] Device borrow_context() const;

  /// Until the window is closed, or Q is pressed.
  void run(Page& page);

  /// Makes `run` draw a frame. Any thread may call it.
  static void wake();

 private:
  void listen();
  void add(Event::Kind kind, int code = 0, double notches = 0);
  void show(Page& page);

  GLFWwindow* window_ = nullptr;
  std::vector<Event> events_;
  /// Since the last frame.
  std::vector<int> keys_pressed_;
  double pointer_x_ = -1;
  double pointer_y_ = -1;
  std::string title_;
};

/// Begins a Dear ImGui window that stays in `box`.
void begin_panel(const char* name, const Box& box);

}  // namespace argand::viewer
