#pragma once

#include "device/cuda/gpu.hpp"
#include "device/gpu_backend.hpp"

namespace argand::device::cuda {

/// One stream of one GPU.
class CudaBackend final : public GpuBackend {
 public:
  /// Throws `Error` for a stream of another context.
  CudaBackend(std::shared_ptr<Gpu> gpu, Stream stream);

  /// Throws `Error` if `device` is another kind.
  static CudaBackend& of(const Device& device);

  [[nodiscard]] const std::shared_ptr<Gpu>& gpu() const { return gpu_; }
  [[nodiscard]] Stream stream() const { return stream_; }

  [[nodiscard]] std::string description() const override { return gpu_->description(); }
  [[nodiscard]] const Limits& limits() const override { return gpu_->limits(); }
  [[nodiscard]] bool shares_memory_with(const Backend& other) const override;
  [[nodiscard]] std::string complaint_about_namesake() const override;
  [[nodiscard]] std::unique_ptr<Buffer> allocate(ElementType type, const Shape& shape) override;
  [[nodiscard]] std::unique_ptr<Buffer> borrow(void* data, ElementType type, const Shape& shape) const;
  [[nodiscard]] std::unique_ptr<CompiledKernel> compile(const Program& program,
                                                        const Launch& launch) override;
  void finish() override;

 private:
  std::shared_ptr<Gpu> gpu_;
  Stream stream_;
};

}  // namespace argand::device::cuda
