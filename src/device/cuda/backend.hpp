#pragma once

#include "device/cuda/gpu.hpp"
#include "device/queueing.hpp"

namespace argand::device::cuda {

/// One stream of one GPU.
class CudaBackend final : public QueueBackend {
 public:
  /// Throws `Error` for a stream of another context, and for a workspace that is not the GPU's memory.
  CudaBackend(std::shared_ptr<Gpu> gpu, Stream stream, Workspace workspace = {});

  /// Throws `Error` if `device` is another kind.
  static CudaBackend& of(const Device& device);

  [[nodiscard]] const std::shared_ptr<Gpu>& gpu() const { return gpu_; }
  [[nodiscard]] Stream stream() const { return stream_; }

  [[nodiscard]] std::string description() const override { return gpu_->description(); }
  [[nodiscard]] const Limits& limits() const override { return gpu_->limits(); }
  [[nodiscard]] bool shares_memory_with(const Backend& other) const override;
  [[nodiscard]] std::unique_ptr<Buffer> allocate(ElementType type, const Shape& shape) override;
  [[nodiscard]] std::unique_ptr<Buffer> borrow(void* data, ElementType type, const Shape& shape) const;
  [[nodiscard]] KernelSource source_of(const Program& program, const Launch& launch) const override;
  [[nodiscard]] std::unique_ptr<CompiledKernel> compile(const Program& program,
                                                        const Launch& launch) override;
  void check_can_copy() const override;
  void finish() override;
  [[nodiscard]] Index free_bytes() const override;

  [[nodiscard]] std::uintptr_t queue_number() const override {
    return reinterpret_cast<std::uintptr_t>(stream_);
  }
  [[nodiscard]] Workspace workspace() const override { return workspace_; }
  [[nodiscard]] bool is_recording() const override;
  void mark_work() override;
  void follow(std::uintptr_t queue) override;

 private:
  std::shared_ptr<Gpu> gpu_;
  Stream stream_;
  Workspace workspace_;
};

}  // namespace argand::device::cuda
