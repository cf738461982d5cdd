// The OpenGL that argand calls: a part of ES 2, the float texture formats, and compute shaders. It is
// declared here, from the Khronos registry's numbers, so that argand builds without OpenGL's headers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>

namespace argand::device::gl {

using Enum = unsigned;
/// The name of a texture, shader or other object.
using Name = unsigned;

inline constexpr Enum triangle_strip = 0x0005, dither = 0x0BD0;
inline constexpr Enum max_texture_size = 0x0D33, max_viewport_dims = 0x0D3A, high_float = 0x8DF2;
inline constexpr Enum renderer = 0x1F01, version = 0x1F02, extensions = 0x1F03;
inline constexpr Enum unsigned_byte = 0x1401, float_type = 0x1406;
inline constexpr Enum red = 0x1903, rg = 0x8227, rgba = 0x1908, r32f = 0x822E, rg32f = 0x8230;
inline constexpr Enum half_float = 0x140B, half_float_oes = 0x8D61, rgba32f = 0x8814, rgba16f = 0x881A;
inline constexpr Enum texture_2d = 0x0DE1, texture0 = 0x84C0, nearest = 0x2600, clamp_to_edge = 0x812F;
inline constexpr Enum texture_mag_filter = 0x2800, texture_min_filter = 0x2801;
inline constexpr Enum texture_wrap_s = 0x2802, texture_wrap_t = 0x2803;
inline constexpr Enum array_buffer = 0x8892, unpack_buffer = 0x88EC, static_draw = 0x88E4;
inline constexpr Enum fragment_shader_type = 0x8B30, vertex_shader_type = 0x8B31,
                      compute_shader_type = 0x91B9;
inline constexpr Enum compile_status = 0x8B81, link_status = 0x8B82;
inline constexpr Enum framebuffer_target = 0x8D40, color_attachment0 = 0x8CE0, framebuffer_complete = 0x8CD5;

/// Finds the driver's functions, and turns its errors into exceptions.
class Driver {
 public:
  using Lookup = std::function<void*(const char* name)>;

  explicit Driver(Lookup lookup);

  /// Throws `Error` if the driver lacks the function.
  [[nodiscard]] void* find(const char* name) const;

  /// Throws `Error` if the call just made, `name`, has failed.
  void check(const char* name) const;

  /// Clears an error and returns it; 0 if there is none.
  [[nodiscard]] Enum take_error() const { return get_error_(); }

 private:
  Lookup lookup_;
  Enum (*get_error_)();
};

template <class Signature>
class Function;

/// A driver function whose every call is checked.
template <class Result, class... Parameters>
class Function<Result(Parameters...)> {
 public:
  Function(const Driver& driver, const char* name) : Function(driver, name, driver.find(name)) {}
  Function(const Driver& driver, const char* name, void* address)
      : driver_(driver), name_(name), call_(reinterpret_cast<Result (*)(Parameters...)>(address)) {}

  /// For a call whose error is its answer.
  Result unchecked(Parameters... arguments) const { return call_(arguments...); }

  Result operator()(Parameters... arguments) const {
    if constexpr (std::is_void_v<Result>) {
      call_(arguments...);
      driver_.check(name_);
    } else {
      const Result result = call_(arguments...);
      driver_.check(name_);
      return result;
    }
  }

 private:
  const Driver& driver_;
  const char* name_;
  Result (*call_)(Parameters...);
};

class Api {
 public:
  explicit Api(Driver::Lookup lookup) : driver(std::move(lookup)) {}
  Api(const Api&) = delete;
  Api& operator=(const Api&) = delete;

  Driver driver;

#define ARGAND_GL(Result, name, ...) Function<Result(__VA_ARGS__)> name = {driver, "gl" #name}
  ARGAND_GL(void, ActiveTexture, Enum);
  ARGAND_GL(void, AttachShader, Name, Name);
  ARGAND_GL(void, BindAttribLocation, Name, unsigned, const char*);
  ARGAND_GL(void, BindBuffer, Enum, Name);
  ARGAND_GL(void, BindFramebuffer, Enum, Name);
  ARGAND_GL(void, BindTexture, Enum, Name);
  ARGAND_GL(void, BufferData, Enum, std::ptrdiff_t, const void*, Enum);
  ARGAND_GL(Enum, CheckFramebufferStatus, Enum);
  ARGAND_GL(void, CompileShader, Name);
  ARGAND_GL(Name, CreateProgram, void);
  ARGAND_GL(Name, CreateShader, Enum);
  ARGAND_GL(void, DeleteBuffers, int, const Name*);
  ARGAND_GL(void, DeleteFramebuffers, int, const Name*);
  ARGAND_GL(void, DeleteProgram, Name);
  ARGAND_GL(void, DeleteShader, Name);
  ARGAND_GL(void, DeleteTextures, int, const Name*);
  ARGAND_GL(void, Disable, Enum);
  ARGAND_GL(void, DrawArrays, Enum, int, int);
  ARGAND_GL(void, EnableVertexAttribArray, unsigned);
  ARGAND_GL(void, Finish, void);
  ARGAND_GL(void, FramebufferTexture2D, Enum, Enum, Enum, Name, int);
  ARGAND_GL(void, GenBuffers, int, Name*);
  ARGAND_GL(void, GenFramebuffers, int, Name*);
  ARGAND_GL(void, GenTextures, int, Name*);
  ARGAND_GL(void, GetFramebufferAttachmentParameteriv, Enum, Enum, Enum, int*);
  ARGAND_GL(void, GetIntegerv, Enum, int*);
  ARGAND_GL(void, GetProgramInfoLog, Name, int, int*, char*);
  ARGAND_GL(void, GetProgramiv, Name, Enum, int*);
  ARGAND_GL(void, GetShaderInfoLog, Name, int, int*, char*);
  ARGAND_GL(void, GetShaderSource, Name, int, int*, char*);
  ARGAND_GL(void, GetShaderiv, Name, Enum, int*);
  ARGAND_GL(const char*, GetString, Enum);
  ARGAND_GL(int, GetUniformLocation, Name, const char*);
  ARGAND_GL(unsigned char, IsBuffer, Name);
  ARGAND_GL(unsigned char, IsFramebuffer, Name);
  ARGAND_GL(unsigned char, IsShader, Name);
  ARGAND_GL(unsigned char, IsTexture, Name);
  ARGAND_GL(void, LinkProgram, Name);
  ARGAND_GL(void, ReadPixels, int, int, int, int, Enum, Enum, void*);
  ARGAND_GL(void, ShaderSource, Name, int, const char* const*, const int*);
  ARGAND_GL(void, TexImage2D, Enum, int, Enum, int, int, int, Enum, Enum, const void*);
  ARGAND_GL(void, TexParameteri, Enum, Enum, Enum);
  ARGAND_GL(void, TexSubImage2D, Enum, int, int, int, int, int, Enum, Enum, const void*);
  ARGAND_GL(void, Uniform1f, int, float);
  ARGAND_GL(void, Uniform1i, int, int);
  ARGAND_GL(void, UseProgram, Name);
  ARGAND_GL(void, VertexAttribPointer, unsigned, int, Enum, unsigned char, int, const void*);
  ARGAND_GL(void, Viewport, int, int, int, int);
};

inline constexpr Enum storage_buffer = 0x90D2, dynamic_copy = 0x88EA;
inline constexpr Enum max_compute_storage_blocks = 0x90DB, max_storage_block_size = 0x90DE;
inline constexpr Enum storage_offset_alignment = 0x90DF, max_compute_shared_size = 0x8262;
inline constexpr Enum max_group_invocations = 0x90EB, max_group_count = 0x91BE, max_group_size = 0x91BF;
inline constexpr unsigned map_read_bit = 0x1, buffer_update_barrier_bit = 0x200, storage_barrier_bit = 0x2000;
inline constexpr unsigned texture_fetch_barrier_bit = 0x8, image_barrier_bit = 0x20, all_barrier_bits = ~0U;
inline constexpr Enum texture_buffer = 0x8C2A, max_texture_buffer_size = 0x8C2B, read_only = 0x88B8;
inline constexpr Enum texture_buffer_offset_alignment = 0x919F;

/// What OpenGL 4.3 and ES 3.1 add.
struct ComputeApi {
  const Driver& driver;

  ARGAND_GL(void, BindBufferRange, Enum, unsigned, Name, std::ptrdiff_t, std::ptrdiff_t);
  ARGAND_GL(void, BindImageTexture, unsigned, Name, int, unsigned char, int, Enum, Enum);
  ARGAND_GL(void, BufferSubData, Enum, std::ptrdiff_t, std::ptrdiff_t, const void*);
  ARGAND_GL(void, CopyBufferSubData, Enum, Enum, std::ptrdiff_t, std::ptrdiff_t, std::ptrdiff_t);
  ARGAND_GL(void, DispatchCompute, unsigned, unsigned, unsigned);
  ARGAND_GL(void, GetBufferParameteri64v, Enum, Enum, std::int64_t*);
  ARGAND_GL(void, GetInteger64v, Enum, std::int64_t*);
  ARGAND_GL(void, GetIntegeri_v, Enum, unsigned, int*);
  ARGAND_GL(void*, MapBufferRange, Enum, std::ptrdiff_t, std::ptrdiff_t, unsigned);
  ARGAND_GL(void, MemoryBarrier, unsigned);
  ARGAND_GL(unsigned char, UnmapBuffer, Enum);
};
#undef ARGAND_GL

}  // namespace argand::device::gl
