#include "window.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include <cctype>
#include <utility>

#include "argand/gl.hpp"
#include "base/error.hpp"

namespace argand::viewer {
namespace {

constexpr int least_width = 640;
constexpr int least_height = 400;
/// How often progress is redrawn.
constexpr double seconds_while_busy = 0.25;
/// Dear ImGui needs a few frames to settle after input.
constexpr int frames_after_input = 2;

[[noreturn]] void fail_to_open(std::string_view what) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  const std::string detail = reason != nullptr ? reason : "no reason is given";
  glfwTerminate();
  fail(ErrorCode::device_unavailable, "{} ({})", what, detail);
}

Window& owner_of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

}  // namespace

Window::Window(int width, int height) {
  if (glfwInit() == GLFW_FALSE) fail_to_open("the viewer needs a display, and there is none");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    const GLFWvidmode* screen = glfwGetVideoMode(monitor);
    width = std::max(least_width, std::min(width, screen->width));
    height = std::max(least_height, std::min(height, screen->height));
  }
  window_ = glfwCreateWindow(width, height, "argand", nullptr, nullptr);
  if (window_ == nullptr) fail_to_open("the viewer needs OpenGL 3.0, and the display has none");
  glfwSetWindowSizeLimits(window_, least_width, least_height, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  listen();

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetStyle().WindowBorderSize = 0;
  ImGui::GetStyle().FrameRounding = 3;
  ImGui::GetStyle().Colors[ImGuiCol_WindowBg] = {0.1F, 0.1F, 0.12F, 1};
  ImGui::GetStyle().Colors[ImGuiCol_PlotHistogram] = {0.2F, 0.42F, 0.7F, 1};  // Progress bars.
  ImGui_ImplGlfw_InitForOpenGL(window_, true);  // It passes events on to the callbacks that it finds.
  ImGui_ImplOpenGL3_Init("#version 130");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

Device Window::borrow_context() const { return gl::borrow_context(glfwGetProcAddress); }

void Window::wake() { glfwPostEmptyEvent(); }

void Window::listen() {
  using Kind = Event::Kind;
  glfwSetWindowUserPointer(window_, this);
  glfwGetCursorPos(window_, &pointer_x_, &pointer_y_);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    owner_of(window).pointer_x_ = x;
    owner_of(window).pointer_y_ = y;
    owner_of(window).add(Kind::move);
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
    owner_of(window).add(action == GLFW_PRESS ? Kind::press : Kind::release, button);
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double notches) {
    owner_of(window).add(Kind::scroll, 0, notches);
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned letter) {
    if (letter < 128) owner_of(window).add(Kind::key, std::tolower(static_cast<int>(letter)));
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
    if (action == GLFW_PRESS && key >= 0) owner_of(window).keys_pressed_.push_back(key);
    constexpr std::pair<int, Event::Key> keys[] = {{GLFW_KEY_LEFT, Event::left},
                                                   {GLFW_KEY_RIGHT, Event::right},
                                                   {GLFW_KEY_UP, Event::up},
                                                   {GLFW_KEY_DOWN, Event::down},
                                                   {GLFW_KEY_HOME, Event::home}};
    for (const auto& [theirs, ours] : keys) {
      if (key == theirs && action != GLFW_RELEASE) owner_of(window).add(Kind::key, ours);
    }
  });
}

void Window::add(Event::Kind kind, int code, double notches) {
  const bool is_menu_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (kind == Event::Kind::key && ImGui::GetIO().WantTextInput) return;
  if ((kind == Event::Kind::press || kind == Event::Kind::scroll) && is_menu_open) return;
  if (kind == Event::Kind::key && code == 'q') return glfwSetWindowShouldClose(window_, GLFW_TRUE);
  events_.push_back({kind, pointer_x_, pointer_y_, code, notches});
}

void Window::run(Page& page) {
  for (int frames_due = frames_after_input; glfwWindowShouldClose(window_) == GLFW_FALSE; --frames_due) {
    const bool was_busy = page.is_busy();  // If it ends during the frame, the next one shows that.
    show(page);
    if (frames_due > 0) {
      glfwPollEvents();
    } else if (was_busy || page.is_busy() || ImGui::GetIO().WantTextInput) {
      glfwWaitEventsTimeout(seconds_while_busy);
    } else {
      glfwWaitEvents();
    }
    frames_due = events_.empty() && keys_pressed_.empty() ? std::max(frames_due, 1) : frames_after_input + 1;
    for (const Event& event : std::exchange(events_, {})) page.handle(event);
  }
}

void Window::show(Page& page) {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  // Dear ImGui follows the pointer only once it has entered the window, which it may have done before.
  ImGui::GetIO().MousePos = {static_cast<float>(pointer_x_), static_cast<float>(pointer_y_)};
  // It looks at the keys once a frame, and would miss one that went down and up in between.
  bool* is_down = ImGui::GetIO().KeysDown;
  std::erase_if(keys_pressed_, [&](int key) { return std::exchange(is_down[key], true); });
  ImGui::NewFrame();
  const std::string title = page.draw();
  ImGui::Render();
  for (const int key : std::exchange(keys_pressed_, {})) is_down[key] = false;
  glClearColor(0.04F, 0.04F, 0.05F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window_);
  if (title != title_) glfwSetWindowTitle(window_, (title_ = title).c_str());
}

void begin_panel(const char* name, const Box& box) {
  ImGui::SetNextWindowPos(box.corner());
  ImGui::SetNextWindowSize(box.size());
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

}  // namespace argand::viewer
