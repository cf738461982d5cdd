#pragma once

#include "device/gl/backend.hpp"
#include "kernel/print/compute_shader.hpp"

namespace argand::device::gl {

/// Keeps arrays in storage buffers, and runs kernels as compute shaders.
class ComputeBackend final : public GlBackend {
 public:
  /// The context's profile is `gl43` or `es31`.
  explicit ComputeBackend(std::shared_ptr<const Context> context);

  /// A part of the caller's buffer.
  [[nodiscard]] std::unique_ptr<Buffer> borrow(Name buffer, Index offset, ElementType type,
                                               const Shape& shape);

  [[nodiscard]] std::unique_ptr<Buffer> allocate(ElementType type, const Shape& shape) override;
  [[nodiscard]] KernelSource source_of(const Program& program, const Launch& launch) const override;
  [[nodiscard]] std::unique_ptr<CompiledKernel> compile(const Program& program,
                                                        const Launch& launch) override;

 private:
  std::shared_ptr<const ComputeApi> api_;
  kernel::ComputeTarget target_;
};

}  // namespace argand::device::gl
