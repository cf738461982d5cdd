#pragma once

#include <memory>
#include <span>

#include "device/cuda/context.hpp"
#include "kernel/kernel.hpp"

namespace argand::device::cuda {

/// One kernel, loaded on a GPU.
class Module {
 public:
  /// `image` is what NVRTC made of `kernel`. Throws `Error` if the GPU cannot run it.
  Module(std::shared_ptr<const Context> context, const std::string& image, const kernel::Kernel& kernel);

  /// `arguments` point to the kernel's. They are copied before this returns.
  void launch(Index groups, std::span<void*> arguments, Stream stream) const;

 private:
  std::shared_ptr<const Context> context_;
  std::unique_ptr<CUmod_st, std::function<void(CUmod_st*)>> module_;
  CUfunc_st* function_ = nullptr;
  int threads_;
  int shared_bytes_;
};

}  // namespace argand::device::cuda
