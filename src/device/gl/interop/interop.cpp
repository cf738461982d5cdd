#include "argand/gl.hpp"
#include "base/error.hpp"
#include "device/gl/compute.hpp"
#include "device/gl/interop/borrowed_texture.hpp"
#include "device/gl/raster.hpp"
#include "device/probe.hpp"

namespace argand {
namespace {

using namespace device::gl;

Device start(const Driver::Lookup& lookup, Tier tier) {
  const auto context = std::make_shared<const Context>(lookup, tier == Tier::compute);
  std::shared_ptr<GlBackend> backend;
  if (tier == Tier::compute) backend = std::make_shared<ComputeBackend>(context);
  if (tier != Tier::compute) backend = std::make_shared<RasterBackend>(tier, context);
  check_arithmetic(*backend);
  return device::Backend::wrap(backend);
}

GlBackend& borrowed_backend(const Device& device) {
  auto* backend = dynamic_cast<GlBackend*>(&device::Backend::of(device));
  if (backend == nullptr || !backend->context()->is_borrowed()) {
    fail(ErrorCode::invalid_argument,
         "this device ({}) cannot see your OpenGL objects; use the one from gl::borrow_context",
         device.name());
  }
  return *backend;
}

}  // namespace

Device detail::borrow_gl_context(std::function<void*(const char*)> lookup, std::string_view name) {
  constexpr std::pair<std::string_view, Tier> tiers[] = {
      {"gl:compute", Tier::compute}, {"gl:float", Tier::float_textures}, {"gl:rgba8", Tier::rgba8}};
  std::string reason;
  for (const auto& [tier_name, tier] : tiers) {
    if (name != "gl" && name != tier_name) continue;
    require_current_context(lookup);
    try {
      return start(lookup, tier);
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

detail::Storage detail::borrow_gl_texture(const Device& device, unsigned texture, ElementType type,
                                          const Shape& shape) {
  return {device, type, shape, borrow_texture(borrowed_backend(device), texture, type, shape)};
}

detail::Storage detail::borrow_gl_buffer(const Device& device, unsigned buffer, std::int64_t offset,
                                         ElementType type, const Shape& shape) {
  auto* backend = dynamic_cast<ComputeBackend*>(&borrowed_backend(device));
  if (backend == nullptr) {
    fail(ErrorCode::unsupported, "{} works on textures; buffers need gl:compute (OpenGL 4.3 or ES 3.1)",
         device.name());
  }
  return {device, type, shape, backend->borrow(buffer, offset, type, shape)};
}

}  // namespace argand
