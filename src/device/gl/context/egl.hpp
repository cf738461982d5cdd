// The part of EGL that makes a context without a window. It is declared here, from the Khronos registry's
// numbers, so that argand builds without EGL's headers.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/os/shared_library.hpp"
#include "device/fork_guard.hpp"

namespace argand::device::gl {

/// True if a list of extensions, separated by spaces, has this one. The list may be null.
bool lists_extension(const char* list, std::string_view extension);

class Egl {
 public:
  using Boolean = unsigned;
  using Enum = unsigned;
  using Int = std::int32_t;
  /// A display, configuration, context, surface or device.
  using Handle = void*;

  static constexpr Int pbuffer_bit = 0x1, opengl_es2_bit = 0x4, opengl_bit = 0x8, opengl_es3_bit = 0x40;
  static constexpr Int surface_type = 0x3033, none = 0x3038, renderable_type = 0x3040, extensions = 0x3055;
  static constexpr Int height = 0x3056, width = 0x3057, draw = 0x3059, read = 0x305A;
  static constexpr Int context_major_version = 0x3098, context_minor_version = 0x30FB;
  static constexpr Int reset_strategy = 0x31BD, es_reset_strategy = 0x3138, lose_context_on_reset = 0x31BF;
  static constexpr Enum opengl_es_api = 0x30A0, opengl_api = 0x30A2;
  static constexpr Enum platform_device = 0x313F, platform_surfaceless = 0x31DD;

  /// Loads the library and starts a display, once. Throws `Error` if either is missing. The display is never
  /// terminated, since the rest of the process may be using the same one.
  static const Egl& get();

  [[nodiscard]] Handle display() const { return display_; }
  [[nodiscard]] const ForkGuard& fork_guard() const { return fork_guard_; }

  /// A function of OpenGL or of ES; null if there is none. EGL 1.4 need not give those of the core, which are
  /// then in a library of their own.
  [[nodiscard]] void* gl_function(const char* name, bool is_es) const;

  /// Every EGL call that can fail returns zero or null when it does, and passes through here.
  template <class Result>
  Result check(Result result, std::string_view purpose) const {
    if (!result) throw_error(purpose);
    return result;
  }

 private:
  Egl();

  template <class Signature>
  Signature* find(const char* name) const {
    return reinterpret_cast<Signature*>(library_.symbol(name));
  }

  [[noreturn]] void throw_error(std::string_view purpose) const;
  [[nodiscard]] Handle start_display() const;

  os::SharedLibrary library_{os::library_file("EGL", "1")};

 public:
  template <class Signature>
  using Function = Signature* const;

#define ARGAND_EGL(Result, name, ...) \
  Function<Result(__VA_ARGS__)> name = find<Result(__VA_ARGS__)>("egl" #name)
  ARGAND_EGL(Boolean, BindAPI, Enum);
  ARGAND_EGL(Boolean, ChooseConfig, Handle, const Int*, Handle*, Int, Int*);
  ARGAND_EGL(Handle, CreateContext, Handle, Handle, Handle, const Int*);
  ARGAND_EGL(Handle, CreatePbufferSurface, Handle, Handle, const Int*);
  ARGAND_EGL(Boolean, DestroyContext, Handle, Handle);
  ARGAND_EGL(Boolean, DestroySurface, Handle, Handle);
  ARGAND_EGL(Handle, GetCurrentContext, void);
  ARGAND_EGL(Handle, GetCurrentDisplay, void);
  ARGAND_EGL(Handle, GetCurrentSurface, Int);
  ARGAND_EGL(Handle, GetDisplay, void*);
  ARGAND_EGL(Int, GetError, void);
  ARGAND_EGL(void*, GetProcAddress, const char*);
  ARGAND_EGL(Boolean, Initialize, Handle, Int*, Int*);
  ARGAND_EGL(Boolean, MakeCurrent, Handle, Handle, Handle, Handle);
  ARGAND_EGL(Enum, QueryAPI, void);
  ARGAND_EGL(const char*, QueryString, Handle, Int);
#undef ARGAND_EGL

 private:
  Handle display_ = start_display();
  ForkGuard fork_guard_;
};

}  // namespace argand::device::gl
