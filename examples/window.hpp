// The plain OpenGL 3.3 that both examples need. Nothing here knows of argand.
#pragma once

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <array>
#include <stdexcept>
#include <string>

/// A window whose context is current. Its textures and shaders go with it.
class Window {
 public:
  Window(const char* title, int width, int height) {
    if (glfwInit() == GLFW_TRUE) {
      glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
      glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
      glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
      window_ = glfwCreateWindow(width, height, title, nullptr, nullptr);
    }
    if (window_ == nullptr) throw std::runtime_error("there is no display with OpenGL 3.3");
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    glfwSetInputMode(window_, GLFW_STICKY_KEYS, GLFW_TRUE);
    GLuint no_vertices = 0;
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    glGenFramebuffers(1, &framebuffer_);
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() { glfwTerminate(); }

  /// Shows the frame. False once the window is closed, or Escape is pressed.
  bool show() {
    glfwSwapBuffers(window_);
    glfwPollEvents();
    return glfwWindowShouldClose(window_) == GLFW_FALSE && !is_down(GLFW_KEY_ESCAPE);
  }

  bool is_down(int key) { return glfwGetKey(window_, key) == GLFW_PRESS; }

  void draw_to(GLuint texture, int width, int height) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glViewport(0, 0, width, height);
  }

  void draw_to_screen() const {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, width, height);
  }

 private:
  GLFWwindow* window_ = nullptr;
  GLuint framebuffer_ = 0;
};

inline GLuint make_texture(GLint format, int width, int height, const void* rgba_floats = nullptr) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_FLOAT, rgba_floats);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  return texture;
}

/// Three vertices of this cover the target, in which `place` runs from 0 to 1.
inline const std::string covering_triangle = R"(
  out vec2 place;
  void main() {
    place = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
  })";

inline GLuint make_program(const std::string& vertex, const std::string& fragment) {
  const GLuint program = glCreateProgram();
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const std::array parts{"#version 330\n", (stage == GL_VERTEX_SHADER ? vertex : fragment).c_str()};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  GLint is_linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (is_linked == GL_FALSE) throw std::runtime_error("the driver refused a shader");
  return program;
}

/// Makes the program current, with a texture to read and a value for its uniform `time`.
inline void use(GLuint program, GLuint texture, double time = 0) {
  glUseProgram(program);
  glBindTexture(GL_TEXTURE_2D, texture);
  glUniform1f(glGetUniformLocation(program, "time"), static_cast<float>(time));
}
