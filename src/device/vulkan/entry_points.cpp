#include "device/vulkan/entry_points.hpp"

#include <fmt/core.h>

#include "device/probe.hpp"
#include "device/vulkan/backend.hpp"
#include "device/vulkan/instance.hpp"

namespace argand::device::vulkan {
namespace {

/// The process's one device on that GPU, so that arrays and plans mix however often it is opened.
std::shared_ptr<Backend> open_gpu(const Choice& choice, const DeviceOptions& /*options*/) {
  static std::mutex turn;
  static std::map<int, std::weak_ptr<VulkanBackend>> opened;
  count_gpus();  // A forked child has inherited the list, but not the GPUs.
  const std::scoped_lock lock(turn);
  std::shared_ptr<VulkanBackend> backend = opened[choice.number].lock();
  if (backend && !backend->queue()->context()->is_lost()) return backend;
  backend =
      std::make_shared<VulkanBackend>(fmt::format("vulkan:{}", choice.number), start_context(choice.number));
  check_arithmetic(*backend);
  opened[choice.number] = backend;
  return backend;
}

}  // namespace

const EntryPoints* entry_points() {
  static constexpr EntryPoints code{.open = open_gpu, .count = count_gpus};
  return &code;
}

}  // namespace argand::device::vulkan
