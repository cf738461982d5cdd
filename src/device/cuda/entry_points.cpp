#include "device/cuda/entry_points.hpp"

#include "device/cuda/backend.hpp"
#include "device/probe.hpp"

namespace argand::device::cuda {
namespace {

/// That GPU, on its legacy default stream. Arrays and plans mix however often it is opened.
std::shared_ptr<Backend> open_gpu(const Choice& choice, const DeviceOptions& /*options*/) {
  static std::mutex turn;
  static std::map<int, std::weak_ptr<Gpu>> opened;
  Driver::get();  // A forked child has inherited the list, but not the GPUs.
  const std::scoped_lock lock(turn);
  if (std::shared_ptr<Gpu> known = opened[choice.number].lock())
    return std::make_shared<CudaBackend>(known, nullptr);

  auto backend = std::make_shared<CudaBackend>(std::make_shared<Gpu>(choice.number), nullptr);
  check_arithmetic(*backend);
  opened[choice.number] = backend->gpu();
  return backend;
}

}  // namespace

const EntryPoints* entry_points() {
  static constexpr EntryPoints code{.open = open_gpu, .count = gpu_count};
  return &code;
}

}  // namespace argand::device::cuda
