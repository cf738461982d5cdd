#include "device/cuda/module.hpp"

#include "base/error.hpp"
#include "kernel/print/cuda.hpp"

namespace argand::device::cuda {
namespace {

/// More shared memory than this must be asked for.
constexpr int default_shared_bytes = 48 << 10;

}  // namespace

Module::Module(std::shared_ptr<const Context> context, const std::string& image, const kernel::Kernel& kernel)
    : context_(std::move(context)),
      threads_(static_cast<int>(kernel.groups.threads)),
      shared_bytes_(static_cast<int>(kernel.shared_bytes())) {
  const Session cuda(*context_);
  CUmod_st* loaded = nullptr;
  cuda->ModuleLoadData(&loaded, image.c_str());
  module_ = {loaded, [&owner = *context_](CUmod_st* handle) {
               owner.release_when_idle([=](const Driver& driver) { driver.ModuleUnload(handle); });
             }};
  cuda->ModuleGetFunction(&function_, loaded, std::string(kernel::cuda_entry_point).c_str());
  if (shared_bytes_ > default_shared_bytes)
    cuda->FuncSetAttribute(function_, FunctionAttribute::max_dynamic_shared_bytes, shared_bytes_);

  int most = 0;
  cuda->FuncGetAttribute(&most, FunctionAttribute::max_threads, function_);
  if (threads_ > most) {
    fail(ErrorCode::unsupported,
         "the kernel '{}' has {} threads to a block, and cuda:{} has registers for {}", kernel.name, threads_,
         context_->ordinal(), most);
  }
}

void Module::launch(Index groups, std::span<void*> arguments, Stream stream) const {
  if (groups == 0) return;  // The driver refuses an empty grid.
  Session(*context_)->LaunchKernel(function_, static_cast<unsigned>(groups), 1, 1, threads_, 1, 1,
                                   shared_bytes_, stream, arguments.data(), nullptr);
}

}  // namespace argand::device::cuda
