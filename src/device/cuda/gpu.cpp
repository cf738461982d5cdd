#include "device/cuda/gpu.hpp"

#include "base/error.hpp"

namespace argand::device::cuda {
namespace {

Limits limits_of(const Context& context) {
  Limits limits = h100_limits();
  limits.name = fmt::format("cuda:{}", context.ordinal());
  ComputeLimits& compute = *limits.compute;
  compute.max_threads = context.attribute(DeviceAttribute::max_threads);
  compute.shared_bytes = context.attribute(DeviceAttribute::max_shared_bytes_opted_in);
  compute.registers = context.attribute(DeviceAttribute::max_registers);
  compute.processors = context.attribute(DeviceAttribute::processors);
  compute.max_groups = context.attribute(DeviceAttribute::max_grid_x);
  compute.max_buffer_bytes = compute.max_binding_bytes = static_cast<Index>(context.memory_bytes());
  return limits;
}

}  // namespace

Gpu::Gpu(int ordinal)
    : context_(std::make_shared<Context>(ordinal)),
      capability_(10 * context_->attribute(DeviceAttribute::capability_major) +
                  context_->attribute(DeviceAttribute::capability_minor)),
      compiler_(capability_, Driver::get().version()),
      limits_(limits_of(*context_)) {}

std::string Gpu::description() const {
  return fmt::format("{} (sm_{}), CUDA {}, NVRTC {}", context_->model(), capability_,
                     Driver::get().version().text(), compiler_.version().text());
}

std::shared_ptr<const Module> Gpu::load(const kernel::Kernel& kernel, const kernel::CudaOptions& options) {
  const std::pair key(print_cuda(kernel, options), kernel.shared_bytes());
  return modules_.find(key, [&] { return build(kernel, key.first); });
}

std::shared_ptr<const Module> Gpu::build(const kernel::Kernel& kernel, const std::string& source) const {
  const std::string key = compiler_.identity() + '\n' + source;
  if (const std::optional<std::string> image = cache_.find(key)) {
    try {
      return std::make_shared<Module>(context_, *image, kernel);
    } catch (const Error&) {
      // A fresh image replaces it, or fails for the true reason.
    }
  }
  const std::string image = compiler_.compile(source).image;
  cache_.store(key, image);
  return std::make_shared<Module>(context_, image, kernel);
}

}  // namespace argand::device::cuda
