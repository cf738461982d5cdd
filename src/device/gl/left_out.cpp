// All that is compiled of this folder when ARGAND_WITH_OPENGL is off. Programs that use argand/gl.hpp still
// link.
#include "argand/gl.hpp"
#include "device/drivers.hpp"
#include "device/gl/entry_points.hpp"

namespace argand {

const device::EntryPoints* device::gl::entry_points() { return nullptr; }

// NOLINTNEXTLINE(performance-unnecessary-value-param)
Device detail::borrow_gl_context(const std::function<void*(const char*)>&, std::string_view) {
  device::fail_as_left_out("gl");
}

detail::Storage detail::borrow_gl_texture(const Device&, unsigned, std::optional<int>, ElementType,
                                          const Shape&) {
  device::fail_as_left_out("gl");
}

detail::Storage detail::borrow_gl_buffer(const Device&, unsigned, std::int64_t, ElementType, const Shape&) {
  device::fail_as_left_out("gl");
}

}  // namespace argand
