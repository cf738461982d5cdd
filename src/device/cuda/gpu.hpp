#pragma once

#include "base/disk_cache.hpp"
#include "device/cuda/compiler.hpp"
#include "device/cuda/module.hpp"
#include "device/kernel_cache.hpp"
#include "device/limits.hpp"
#include "kernel/print/cuda.hpp"

namespace argand::device::cuda {

/// What all the streams of one GPU share: its context, its limits and its kernels.
class Gpu {
 public:
  /// Throws `Error` if the GPU, or an NVRTC for it, is missing.
  explicit Gpu(int ordinal);

  [[nodiscard]] const std::shared_ptr<const Context>& context() const { return context_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] std::string description() const;

  /// From memory, or else from the disk cache, or else from the compiler. Threads may call it at once.
  std::shared_ptr<const Module> load(const kernel::Kernel& kernel, const kernel::CudaOptions& options);

 private:
  [[nodiscard]] std::shared_ptr<const Module> build(const kernel::Kernel& kernel,
                                                    const std::string& source) const;

  std::shared_ptr<const Context> context_;
  int capability_;
  Compiler compiler_;
  Limits limits_;
  DiskCache cache_ = DiskCache::of_user();

  /// By their source and their shared memory, which the source does not tell.
  KernelCache<std::pair<std::string, Index>, Module> modules_;
};

}  // namespace argand::device::cuda
