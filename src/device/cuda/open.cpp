#include "device/cuda/open.hpp"

#include "device/cuda/backend.hpp"
#include "device/probe.hpp"

namespace argand::device::cuda {

std::shared_ptr<GpuBackend> open(int ordinal) {
  static std::mutex turn;
  static std::map<int, std::weak_ptr<Gpu>> opened;
  const std::scoped_lock lock(turn);
  if (std::shared_ptr<Gpu> known = opened[ordinal].lock())
    return std::make_shared<CudaBackend>(known, nullptr);

  auto backend = std::make_shared<CudaBackend>(std::make_shared<Gpu>(ordinal), nullptr);
  check_arithmetic(*backend);
  opened[ordinal] = backend->gpu();
  return backend;
}

}  // namespace argand::device::cuda
