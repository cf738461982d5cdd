#pragma once

#include <map>

#include "device/borrowing.hpp"
#include "device/gl/context/object.hpp"
#include "kernel/print/compute_shader.hpp"

namespace argand::device::gl {

/// The part of a buffer that a shader sees, and how.
struct Window {
  kernel::Access access;
  Enum format;
  Index offset;
  Index bytes;

  auto operator<=>(const Window&) const = default;
};

/// An array of `gl:compute`.
class StorageBuffer final : public BorrowableBuffer {
 public:
  StorageBuffer(const std::shared_ptr<const Context>& context, std::shared_ptr<const ComputeApi> api,
                Index bytes);

  /// A part of the caller's buffer. Throws `Error` if that is none, is too short or is mapped.
  StorageBuffer(const std::shared_ptr<const Context>& context, std::shared_ptr<const ComputeApi> api,
                Name borrowed, Index offset, Index bytes);

  [[nodiscard]] Name name() const { return buffer_.name(); }
  [[nodiscard]] const ComputeApi& api() const { return *api_; }

  void bind(const Session& gl, unsigned point, const Window& window) const;

  void write(const void* elements) override;
  void read(void* elements) const override;
  [[nodiscard]] void* device_data() const override;
  Buffer& acquire(bool is_read) override;
  void publish() override;

 private:
  /// Binds it, if it is still fit for use, behind whatever the caller's shaders have written to it.
  void bind_whole(const Session& gl) const;
  /// The caller's storage may forbid mapping and uploads, or be mapped already, but it never forbids this.
  void copy_to(const Session& gl, const StorageBuffer& target) const;

  std::shared_ptr<const Context> context_;
  Object buffer_;
  std::shared_ptr<const ComputeApi> api_;
  bool is_borrowed_ = false;
  Index offset_ = 0;
  Index bytes_;
  /// Touched only within a `Session`.
  mutable std::map<Window, Object> textures_;
};

}  // namespace argand::device::gl
