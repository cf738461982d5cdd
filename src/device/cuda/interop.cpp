#include "argand/cuda.hpp"
#include "device/cuda/backend.hpp"

namespace argand {

using device::cuda::CudaBackend;

detail::Storage detail::borrow_cuda(const Device& device, void* data, ElementType type, const Shape& shape) {
  return {device, type, shape, CudaBackend::of(device).borrow(data, type, shape)};
}

void* detail::cuda_data(const Storage& storage) {
  const device::Buffer& buffer = storage.buffer();
  CudaBackend::of(storage.device());  // Refuses the others.
  return buffer.device_data();
}

Device cuda::on_stream(const Device& device, Stream stream) {
  return device::Backend::wrap(std::make_shared<CudaBackend>(CudaBackend::of(device).gpu(), stream));
}

Device cuda::on_stream(const Device& device, Stream stream, void* scratch, std::size_t bytes) {
  const device::Workspace workspace{static_cast<std::byte*>(scratch), bytes};
  return device::Backend::wrap(
      std::make_shared<CudaBackend>(CudaBackend::of(device).gpu(), stream, workspace));
}

bool detail::is_capturing(const Device& device) { return CudaBackend::of(device).is_recording(); }

cuda::Stream cuda::stream(const Device& device) { return CudaBackend::of(device).stream(); }

void cuda::synchronize(const Device& device) { CudaBackend::of(device).finish(); }

}  // namespace argand
