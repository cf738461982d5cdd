// Work in a program's own OpenGL context, on its textures and buffers. This header needs no OpenGL header.
//
// Whatever state the caller has set, the results are the same, and after each call the state is as it was. A
// call whose operands are all arrays only queues commands: it reads nothing back and waits for nothing.
// In a build with ARGAND_WITH_OPENGL off, every function throws `Error`.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "argand/array.hpp"
#include "argand/error.hpp"

namespace argand {

namespace detail {
Device borrow_gl_context(const std::function<void*(const char*)>& lookup, std::string_view name);
Storage borrow_gl_texture(const Device& device, unsigned texture, std::optional<int> layer, ElementType type,
                          const Shape& shape);
Storage borrow_gl_buffer(const Device& device, unsigned buffer, std::int64_t offset, ElementType type,
                         const Shape& shape);
}  // namespace detail

namespace gl {

/// The thread's current context as a device: OpenGL 3.0 or later, core or compatibility, or ES 2.0 or later.
/// `get_proc_address` is `glfwGetProcAddress`, `SDL_GL_GetProcAddress`, `eglGetProcAddress` or the like, and
/// is kept. `name` is `gl` for the context's best tier, `gl:compute`, `gl:float` or `gl:rgba8`.
///
/// The context must be current whenever the device, or a plan or array made with it, is called, or else the
/// call throws `Error`. Destroy them all before the context, and while it is current.
template <class GetProcAddress>
Device borrow_context(GetProcAddress get_proc_address, std::string_view name = "gl") {
  return detail::borrow_gl_context(
      [get_proc_address](const char* function) {
        return reinterpret_cast<void*>(get_proc_address(function));
      },
      name);
}

/// Level 0 of a `GL_TEXTURE_2D` as an array of `float` or `std::complex<float>`. The texture must outlive the
/// array, and is never deleted by argand.
///
/// The texture's channels, texel after texel and from row 0 on, are the array's floats in row-major order. So
/// an R32F texture has the shape {height, width}, and so has a complex RG32F one. Where a texel holds several
/// elements, they are the last axis: RGBA is {height, width, 4}, or complex {height, width, 2}. Further axes
/// in front divide the rows, and a single axis wraps at the texture's width.
///
/// The formats are R, RG, RGB and RGBA of 32F or 16F, R11F_G11F_B10F, and RGBA8 as numbers from 0 to 1, where
/// the driver can draw to them. A result is rounded and clamped to the format. On `gl:rgba8` the only one is
/// RGBA8, with one `ieee32` texel for each float. Throws `Error` for another format, or a size that does not
/// match the shape.
template <class T>
Array<T> borrow_texture(const Device& device, unsigned texture, const Shape& shape) {
  return detail::Access::array<T>(
      detail::borrow_gl_texture(device, texture, std::nullopt, detail::element_type_of<T>(), shape));
}

/// The same for one layer of a `GL_TEXTURE_2D_ARRAY`, from OpenGL 3.0 or ES 3.0 on. It costs a copy on the
/// GPU each way.
template <class T>
Array<T> borrow_layer(const Device& device, unsigned texture, int layer, const Shape& shape) {
  return detail::Access::array<T>(
      detail::borrow_gl_texture(device, texture, layer, detail::element_type_of<T>(), shape));
}

/// A buffer object, from `offset` bytes on, as a row-major array of `gl:compute`, without a copy. The buffer
/// must outlive the array. Throws `Error` if it ends before the shape does, or if the offset is not aligned
/// as the driver demands (256 always is).
template <class T>
Array<T> borrow_buffer(const Device& device, unsigned buffer, const Shape& shape, std::int64_t offset = 0) {
  return detail::Access::array<T>(
      detail::borrow_gl_buffer(device, buffer, offset, detail::element_type_of<T>(), shape));
}

}  // namespace gl
}  // namespace argand
