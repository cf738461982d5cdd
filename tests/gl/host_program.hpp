// A graphics program as argand meets it: a context, textures and state, all made without argand.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

#include <array>
#include <cstring>
#include <sstream>
#include <string>
#include <vector>

namespace argand::test {

class HostContext {
 public:
  /// "compatibility", "core", "es" or "es without errors". It is current afterwards.
  explicit HostContext(const std::string& api, const HostContext* shared = nullptr) {
    eglInitialize(display_, nullptr, nullptr);
    const bool is_es = api.starts_with("es");
    eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    const std::array<EGLint, 7> attributes{
        EGL_CONTEXT_MAJOR_VERSION,
        is_es ? 2 : 3,
        EGL_CONTEXT_MINOR_VERSION,
        api == "core" ? 2 : 0,
        api.ends_with("errors") ? EGL_CONTEXT_OPENGL_NO_ERROR_KHR : EGL_NONE,
        EGL_TRUE,
        EGL_NONE};
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, shared != nullptr ? shared->context_ : nullptr,
                                attributes.data());
    make_current();
  }
  HostContext(const HostContext&) = delete;
  ~HostContext() {
    release();
    eglDestroyContext(display_, context_);
  }

  [[nodiscard]] bool exists() const { return context_ != nullptr; }
  void make_current() const { eglMakeCurrent(display_, nullptr, nullptr, context_); }
  void release() const { eglMakeCurrent(display_, nullptr, nullptr, nullptr); }

 private:
  EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  EGLContext context_;
};

/// It keeps OpenGL's default filter, which wants mipmaps, so a shader that is handed it as it is reads black.
struct HostTexture {
  HostTexture(GLenum internal, int its_width, int its_height, const void* texels = nullptr)
      : width(its_width),
        height(its_height),
        is_packed(internal == GL_RGBA),
        channels(is_packed || internal == GL_R32F || internal == GL_R16F ? 1
                 : internal == GL_RG32F || internal == GL_RG16F          ? 2
                                                                         : 4) {
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    const GLenum format = is_packed || channels == 4 ? GL_RGBA : channels == 2 ? GL_RG : GL_RED;
    const bool is_bytes = is_packed || internal == GL_SRGB8_ALPHA8;
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(internal), width, height, 0, format,
                 is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, texels);
    glBindTexture(GL_TEXTURE_2D, 0);
  }

  /// Its floats, as elements of `T`.
  template <class T>
  [[nodiscard]] std::vector<T> read() const {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name, 0);
    const std::size_t texels = static_cast<std::size_t>(width) * height;
    std::vector<float> wide(4 * texels);
    glReadPixels(0, 0, width, height, GL_RGBA, is_packed ? GL_UNSIGNED_BYTE : GL_FLOAT, wide.data());
    glDeleteFramebuffers(1, &framebuffer);
    std::vector<T> values(texels * channels * sizeof(float) / sizeof(T));
    for (std::size_t i = 0; i < texels * channels; ++i) {
      reinterpret_cast<float*>(values.data())[i] = wide[is_packed ? i : i / channels * 4 + i % channels];
    }
    return values;
  }

  GLuint name = 0;
  int width;
  int height;
  bool is_packed;
  int channels;
};

/// Records the state without knowing what argand touches: it tries every number as the name of some state,
/// and remembers those that the driver answers.
class StateRecorder {
 public:
  struct Entry {
    GLenum name;
    const char* kind;
    GLuint index;
    float value[16];
  };
  using State = std::vector<Entry>;

  StateRecorder() {
    // Past these lie the driver's UUIDs, and Mesa crashes if it is asked for them as floats.
    for (GLenum name = 0x0B00; name < 0x9500; name = name == 0x3100 ? 0x8000 : name + 1) {
      if (name == GL_TIMESTAMP || name == GL_DEBUG_LOGGED_MESSAGES) continue;
      for (Query query : {plain, indexed, of_attribute, of_texture}) {
        query(name, 0, answer_.data());
        if (glGetError() == GL_NO_ERROR) known_.emplace_back(query, name);
      }
    }
  }

  /// With the parameters of these textures.
  State record(const std::vector<GLuint>& textures) {
    State state;
    const auto note = [&](Query wanted, const char* kind, GLuint index) {
      for (const auto& [query, name] : known_) {
        if (query != wanted) continue;
        std::memset(answer_.data(), 0, sizeof(Entry::value));
        query(name, index, answer_.data());
        glGetError();  // An index that is too high leaves zeros.
        std::memcpy(state.emplace_back(Entry{name, kind, index, {}}).value, answer_.data(),
                    sizeof(Entry::value));
      }
    };
    note(plain, "the context", 0);
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint index = 0; index < 4; ++index) {
      note(indexed, "index", index);
      note(of_attribute, "attribute", index);
      glActiveTexture(GL_TEXTURE0 + index);
      note(plain, "unit", index);
    }
    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    for (const GLuint texture : textures) {
      glBindTexture(GL_TEXTURE_2D, texture);
      note(of_texture, "texture", texture);
    }
    glBindTexture(GL_TEXTURE_2D, bound);
    glActiveTexture(active);
    state.push_back({GL_VERTEX_ATTRIB_ARRAY_POINTER, "attribute", 0, {}});
    glGetVertexAttribPointerv(0, GL_VERTEX_ATTRIB_ARRAY_POINTER,
                              reinterpret_cast<void**>(state.back().value));
    return state;
  }

  /// The names of what differs.
  static std::string changes(const State& before, const State& after) {
    std::ostringstream names;
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (std::memcmp(before[i].value, after[i].value, sizeof(Entry::value)) == 0) continue;
      names << std::hex << "0x" << before[i].name << " of " << before[i].kind << " " << before[i].index
            << "; ";
    }
    return names.str();
  }

 private:
  using Query = void (*)(GLenum, GLuint, float*);

  static void plain(GLenum name, GLuint, float* answer) { glGetFloatv(name, answer); }
  static void indexed(GLenum name, GLuint index, float* answer) {
    glGetIntegeri_v(name, index, reinterpret_cast<GLint*>(answer));
  }
  static void of_attribute(GLenum name, GLuint index, float* answer) {
    glGetVertexAttribfv(index, name, answer);
  }
  static void of_texture(GLenum name, GLuint, float* answer) {
    glGetTexParameterfv(GL_TEXTURE_2D, name, answer);
  }

  std::vector<std::pair<Query, GLenum>> known_;
  std::vector<float> answer_ = std::vector<float>(4096);
};

}  // namespace argand::test
