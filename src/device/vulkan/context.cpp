#include "device/vulkan/context.hpp"

#include <cstdlib>

#include "base/error.hpp"

namespace argand::device::vulkan {
namespace {

std::atomic<bool> drivers_may_be_gone = false;

}  // namespace

Facts::Facts(const InstanceApi& api, VkPhysicalDevice gpu) {
  auto all = blank<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
  api.GetPhysicalDeviceProperties2(gpu, &all);
  properties = all.properties;
  api.GetPhysicalDeviceMemoryProperties(gpu, &memory);
  if (properties.apiVersion < VK_API_VERSION_1_1) return;
  auto sizes = blank<VkPhysicalDeviceMaintenance3Properties>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES);
  all.pNext = &sizes;
  api.GetPhysicalDeviceProperties2(gpu, &all);
  max_allocation_bytes = sizes.maxMemoryAllocationSize;
}

Context::Context(const InstanceApi& instance, const Parts& parts)
    : facts(instance, parts.gpu),
      features(parts.features),
      device(parts.device),
      queue(parts.borrowed_queue),
      family(parts.family),
      is_borrowed(queue != nullptr),
      api_(instance, device) {
  if (!is_borrowed) api_.GetDeviceQueue(device, family, 0, &queue);
  // It runs before the handlers of the drivers, which have started by now.
  [[maybe_unused]] static const int registered = std::atexit([] { drivers_may_be_gone = true; });
}

Context::~Context() {
  if (!is_borrowed && for_cleanup() != nullptr) api_.DestroyDevice(device, nullptr);
}

const DeviceApi* Context::operator->() const {
  fork_guard_.check("Vulkan");
  if (drivers_may_be_gone)
    fail(ErrorCode::device_unavailable, "the process is exiting, and the Vulkan driver shuts down");
  if (is_lost_) vulkan::check(VK_ERROR_DEVICE_LOST, "did earlier work");
  return &api_;
}

const DeviceApi* Context::for_cleanup() const {
  // A host that still has its device has its driver too.
  return fork_guard_.is_inherited() || (drivers_may_be_gone && !is_borrowed) ? nullptr : &api_;
}

void Context::check(VkResult result, std::string_view task) const {
  if (result == VK_ERROR_DEVICE_LOST) is_lost_ = true;
  vulkan::check(result, task);
}

}  // namespace argand::device::vulkan
