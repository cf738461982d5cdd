#include "argand/gl.hpp"
#include "base/error.hpp"
#include "device/gl/compute.hpp"
#include "device/gl/interop/borrowed_texture.hpp"
#include "device/gl/tier.hpp"

namespace argand::device::gl {
namespace {

GlBackend& borrowed_backend(const Device& device) {
  auto* backend = dynamic_cast<GlBackend*>(&Backend::of(device));
  if (backend == nullptr || !backend->context()->is_borrowed()) {
    fail(ErrorCode::invalid_argument,
         "this device ({}) cannot see your OpenGL objects; use the one from gl::borrow_context",
         device.name());
  }
  return *backend;
}

Device borrow_current_context(const Driver::Lookup& lookup, std::string_view name) {
  std::string reason;
  for (const Tier tier : all_tiers) {
    if (name != "gl" && name != name_of(tier)) continue;
    require_current_context(lookup);
    try {
      return Backend::wrap(start_tier(tier, std::make_shared<const Context>(lookup, tier == Tier::compute)));
    } catch (const Error& error) {
      if (error.code() == ErrorCode::invalid_argument) throw;
      reason = error.what();  // The last tier asks the least, so its reason says the most.
    }
  }
  if (reason.empty()) {
    fail(ErrorCode::invalid_argument, "a context can be gl, gl:compute, gl:float or gl:rgba8, and not '{}'",
         name);
  }
  fail(ErrorCode::device_unavailable, "the current context cannot be the device {}: {}", name, reason);
}

}  // namespace
}  // namespace argand::device::gl

namespace argand {

Device detail::borrow_gl_context(const std::function<void*(const char*)>& lookup, std::string_view name) {
  return device::gl::borrow_current_context(lookup, name);
}

detail::Storage detail::borrow_gl_texture(const Device& device, unsigned texture, std::optional<int> layer,
                                          ElementType type, const Shape& shape) {
  if (type != device::widened(type)) {
    fail(ErrorCode::invalid_argument, "a texture is borrowed as float or std::complex<float>, and not as {}",
         device::name_of(type));
  }
  device::gl::GlBackend& backend = device::gl::borrowed_backend(device);
  return {device, type, shape,
          layer ? borrow_layer(backend, texture, *layer, type, shape)
                : borrow_texture(backend, texture, type, shape)};
}

detail::Storage detail::borrow_gl_buffer(const Device& device, unsigned buffer, std::int64_t offset,
                                         ElementType type, const Shape& shape) {
  auto* backend = dynamic_cast<device::gl::ComputeBackend*>(&device::gl::borrowed_backend(device));
  if (backend == nullptr) {
    fail(ErrorCode::unsupported, "{} works on textures; buffers need gl:compute (OpenGL 4.3 or ES 3.1)",
         device.name());
  }
  return {device, type, shape, backend->borrow(buffer, offset, type, shape)};
}

}  // namespace argand
