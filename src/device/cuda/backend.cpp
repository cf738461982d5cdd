#include "device/cuda/backend.hpp"

#include <cstdint>

#include "base/error.hpp"
#include "device/cuda/memory.hpp"

namespace argand::device::cuda {
namespace {

/// That of a complex f64, which kernels load whole.
constexpr Address workspace_alignment = 16;

/// One argument of a kernel, in the bytes of its own type.
union Argument {
  Address address;
  double wide;
  float narrow;
  std::int32_t integer;
};

Argument number_as(kernel::Type type, double value) {
  switch (type) {
    case kernel::Type::integer:
      return {.integer = static_cast<std::int32_t>(value)};
    case kernel::Type::real:
      return {.narrow = static_cast<float>(value)};
    case kernel::Type::real64:
      return {.wide = value};
    case kernel::Type::none:
    case kernel::Type::boolean:
    case kernel::Type::pair:
    case kernel::Type::pair64:
      break;
  }
  fail(ErrorCode::invalid_argument, "a kernel's parameter must be one number");
}

class CudaLaunch final : public CompiledKernel {
 public:
  CudaLaunch(std::shared_ptr<Gpu> gpu, const Launch& launch)
      : gpu_(std::move(gpu)),
        launch_(launch),
        aligned_(gpu_->load(launch.kernel, {})),
        arguments_(launch.inputs.size() + launch.outputs.size() + launch.kernel.parameters.size()) {
    for (Argument& argument : arguments_) pointers_.push_back(&argument);
  }

  void launch(const GpuBackend& queue, std::span<const Buffer* const> inputs,
              std::span<Buffer* const> outputs, std::span<const double> parameters) const override {
    const kernel::Kernel& kernel = launch_.kernel;
    std::size_t count = 0;
    bool is_aligned = true;
    const auto bind = [&](const Buffer& buffer, const kernel::Binding& binding) {
      const Address address = reinterpret_cast<Address>(buffer.device_data()) + launch_.offset(count);
      is_aligned = is_aligned && address % binding.element_bytes() == 0;
      arguments_[count++] = {address};
    };
    for (std::size_t i = 0; i < inputs.size(); ++i) bind(*inputs[i], kernel.inputs[i]);
    for (std::size_t i = 0; i < outputs.size(); ++i) bind(*outputs[i], kernel.outputs[i]);
    for (std::size_t i = 0; i < parameters.size(); ++i)
      arguments_[count++] = number_as(kernel.parameters[i].type, parameters[i]);
    (is_aligned ? *aligned_ : unaligned())
        .launch(kernel.groups.count, pointers_, static_cast<const CudaBackend&>(queue).stream());
  }

 private:
  /// The same kernel without vector loads, for borrowed memory that starts in the middle of a pair.
  const Module& unaligned() const {
    if (!unaligned_) unaligned_ = gpu_->load(launch_.kernel, {.aligned_pairs = false});
    return *unaligned_;
  }

  std::shared_ptr<Gpu> gpu_;
  Launch launch_;
  std::shared_ptr<const Module> aligned_;
  mutable std::shared_ptr<const Module> unaligned_;
  mutable std::vector<Argument> arguments_;
  mutable std::vector<void*> pointers_;
};

std::size_t checked_bytes(const Limits& limits, ElementType type, const Shape& shape) {
  check_array(limits, type, shape);
  return element_count(shape) * element_bytes(type);
}

}  // namespace

CudaBackend::CudaBackend(std::shared_ptr<Gpu> gpu, Stream stream, Workspace workspace)
    : gpu_(std::move(gpu)), stream_(stream), workspace_(workspace) {
  if (workspace.data != nullptr || workspace.bytes > 0) {
    const auto address = reinterpret_cast<Address>(workspace.data);
    if (address % workspace_alignment != 0)
      fail(ErrorCode::invalid_argument, "the scratch at {:#x} does not start on a multiple of {} bytes",
           address, workspace_alignment);
    const Memory checked(gpu_->context(), stream, workspace.bytes, address);
  }
  const auto number = reinterpret_cast<std::intptr_t>(stream);
  if (number == -1) fail(ErrorCode::invalid_argument, "-1 is DLPack's word for no stream; give a stream");
  // Threads that share a plan share its scratch, so they cannot each have a stream of their own.
  if (number == 0 || number == legacy_stream || number == per_thread_stream) {
    stream_ = reinterpret_cast<Stream>(legacy_stream);
    return;
  }
  CUctx_st* owner = nullptr;
  const Session cuda(*gpu_->context());
  if (cuda.is_capturing(stream)) return;  // Not every driver answers the question then.
  cuda->StreamGetCtx(stream, &owner);
  if (owner != gpu_->context()->handle())
    fail(ErrorCode::invalid_argument, "the stream is not of the primary context of {}", name());
}

CudaBackend& CudaBackend::of(const Device& device) {
  auto* backend = dynamic_cast<CudaBackend*>(&Backend::of(device));
  if (backend == nullptr) fail(ErrorCode::invalid_argument, "{} is not a CUDA device", device.name());
  return *backend;
}

bool CudaBackend::shares_memory_with(const Backend& other) const {
  const auto* cuda = dynamic_cast<const CudaBackend*>(&other);
  return cuda != nullptr && cuda->gpu_ == gpu_;
}

std::unique_ptr<Buffer> CudaBackend::allocate(ElementType type, const Shape& shape) {
  return std::make_unique<Memory>(gpu_->context(), stream_, checked_bytes(limits(), type, shape));
}

std::unique_ptr<Buffer> CudaBackend::borrow(void* data, ElementType type, const Shape& shape) const {
  const auto address = reinterpret_cast<Address>(data);
  const std::size_t alignment = element_bytes(type) / (is_complex(type) ? 2 : 1);
  if (address % alignment != 0)
    fail(ErrorCode::invalid_argument, "the address {:#x} is not a multiple of {} bytes", address, alignment);
  return std::make_unique<Memory>(gpu_->context(), stream_, checked_bytes(limits(), type, shape), address);
}

KernelSource CudaBackend::source_of(const Program& /*program*/, const Launch& launch) const {
  return {print_cuda(launch.kernel, {}), "cu"};
}

std::unique_ptr<CompiledKernel> CudaBackend::compile(const Program& /*program*/, const Launch& launch) {
  return std::make_unique<CudaLaunch>(gpu_, launch);
}

void CudaBackend::finish() { Session(*gpu_->context())->StreamSynchronize(stream_); }

void CudaBackend::check_can_copy() const { refuse_capture(Session(*gpu_->context()), stream_); }

Index CudaBackend::free_bytes() const {
  std::size_t free = 0;
  std::size_t total = 0;
  Session(*gpu_->context())->MemGetInfo(&free, &total);
  return static_cast<Index>(free);
}

bool CudaBackend::is_recording() const { return Session(*gpu_->context()).is_capturing(stream_); }

void CudaBackend::mark_work() { gpu_->context()->progress().mark(*Session(*gpu_->context()), stream_); }

void CudaBackend::follow(std::uintptr_t queue) {
  gpu_->context()->progress().order(*Session(*gpu_->context()), reinterpret_cast<Stream>(queue), stream_);
}

}  // namespace argand::device::cuda
