#include "graphics.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <utility>

#include "base/error.hpp"

namespace argand::viewer {
namespace {

struct Storage {
  GLint internal;
  GLenum channels;
  GLenum type;
};

Storage storage_of(Texture::Format format) {
  switch (format) {
    case Texture::Format::byte:
      return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
    case Texture::Format::color:
      return {GL_RGBA8, GL_RGB, GL_UNSIGNED_BYTE};
    case Texture::Format::real:
      return {GL_R32F, GL_RED, GL_FLOAT};
    case Texture::Format::complex:
      return {GL_RG32F, GL_RG, GL_FLOAT};
  }
  __builtin_unreachable();
}

constexpr const char* covering_triangle = R"(#version 130
void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 4 * (gl_VertexID >> 1) - 1, 0.0, 1.0); })";

constexpr const char* fragment_opening = R"(#version 130
uniform sampler2D a, b, c;
uniform ivec2 size;
uniform vec4 numbers;
out vec4 result;
void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
)";

void attach(GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

}  // namespace

Texture::Texture(Format format, std::int64_t width, std::int64_t height, const void* texels)
    : format_(format), width_(static_cast<int>(width)), height_(static_cast<int>(height)) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  if (width > largest || height > largest) {
    fail(ErrorCode::unsupported, "the GPU holds at most {0} x {0} pixels, not {1} x {2}", largest, width,
         height);
  }
  const Storage storage = storage_of(format);
  glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, storage.internal, width_, height_, 0, storage.channels, storage.type,
               texels);
  if (glGetError() == GL_OUT_OF_MEMORY) {
    glDeleteTextures(1, &name_);
    fail(ErrorCode::out_of_memory, "the GPU has no memory for {} x {} more pixels", width, height);
  }
}

Texture::Texture(Texture&& other) noexcept
    : name_(std::exchange(other.name_, 0)),
      format_(other.format_),
      width_(other.width_),
      height_(other.height_) {}

Texture& Texture::operator=(Texture&& other) noexcept {
  std::swap(name_, other.name_);
  format_ = other.format_;
  width_ = other.width_;
  height_ = other.height_;
  return *this;
}

Texture::~Texture() { glDeleteTextures(1, &name_); }

void Texture::write(const void* texels) const {
  const Storage storage = storage_of(format_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width_, height_, storage.channels, storage.type, texels);
}

void Texture::make_mipmaps() const {
  glBindTexture(GL_TEXTURE_2D, name_);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void Texture::show(ImDrawList& list, const Box& box) const {
  list.AddImage(reinterpret_cast<ImTextureID>(std::uintptr_t{name_}), box.corner(), box.far_corner());
}

Pass::Pass(std::string_view body) : program_(glCreateProgram()) {
  attach(program_, GL_VERTEX_SHADER, covering_triangle);
  attach(program_, GL_FRAGMENT_SHADER, fmt::format("{}{}\n}}\n", fragment_opening, body));
  glLinkProgram(program_);
  GLint is_linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &is_linked);
  if (is_linked == GL_FALSE) {
    glDeleteProgram(program_);
    fail(ErrorCode::device_failure, "the OpenGL driver refused one of the viewer's shaders");
  }
  glGenFramebuffers(1, &framebuffer_);
  glGenVertexArrays(1, &vertex_array_);
}

Pass::~Pass() {
  glDeleteProgram(program_);
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteVertexArrays(1, &vertex_array_);
}

void Pass::draw(const Texture& target, std::initializer_list<const Texture*> sources,
                const std::array<float, 4>& numbers) const {
  glUseProgram(program_);
  for (int unit = static_cast<int>(sources.size()); unit-- > 0;) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, sources.begin()[unit]->name());
    glUniform1i(glGetUniformLocation(program_, std::array{"a", "b", "c"}.at(unit)), unit);
  }
  glUniform2i(glGetUniformLocation(program_, "size"), target.width(), target.height());
  glUniform4fv(glGetUniformLocation(program_, "numbers"), 1, numbers.data());
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.name(), 0);
  glViewport(0, 0, target.width(), target.height());
  glBindVertexArray(vertex_array_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glUseProgram(0);
}

}  // namespace argand::viewer
