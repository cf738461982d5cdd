#pragma once

#include "device/gl/context/context.hpp"

namespace argand::device::gl {

/// Owns one OpenGL object, and keeps its context alive.
class Object {
 public:
  enum class Kind { buffer, framebuffer, texture, program, vertex_shader, fragment_shader, compute_shader };

  Object(std::shared_ptr<const Context> context, Kind kind);
  /// Refers to an object that somebody else owns.
  Object(std::shared_ptr<const Context> context, Name name) : context_(std::move(context)), name_(name) {}
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object();

  [[nodiscard]] Name name() const { return name_; }
  [[nodiscard]] const Context& context() const { return *context_; }

 private:
  std::shared_ptr<const Context> context_;
  /// Set if it is owned.
  std::optional<Kind> kind_;
  Name name_ = 0;
};

/// A made-up address for a caller's texture or buffer, apart from the host's and from each other object's, so
/// that arrays which share memory are seen to overlap.
inline void* address_of(Object::Kind kind, Name name, std::uintptr_t offset = 0) {
  const std::uint64_t region = kind == Object::Kind::texture ? 2 : 3;
  return reinterpret_cast<void*>((region << 61) + (std::uint64_t{name} << 36) + offset);
}

}  // namespace argand::device::gl
