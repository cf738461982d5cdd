#include "argand/vulkan.hpp"
#include "base/error.hpp"
#include "device/probe.hpp"
#include "device/vulkan/image.hpp"
#include "device/vulkan/instance.hpp"

namespace argand {
namespace {

using device::vulkan::VulkanBackend;

VulkanBackend& borrowed_vulkan(const Device& device) {
  VulkanBackend& backend = VulkanBackend::of(device);
  if (backend.queue()->context()->is_borrowed) return backend;
  fail(ErrorCode::invalid_argument,
       "this device ({}) cannot see your Vulkan objects; use the one from vulkan::borrow_device",
       device.name());
}

}  // namespace

Device vulkan::borrow_device(const HostDevice& host) {
  using namespace device::vulkan;
  if (host.instance == nullptr || host.physical_device == nullptr || host.device == nullptr ||
      host.queue == nullptr)
    fail(ErrorCode::invalid_argument,
         "the instance, the physical device, the device and the queue are all needed");
  const InstanceApi api(
      host.get_instance_proc_addr != nullptr ? host.get_instance_proc_addr : system_loader(), host.instance);
  require_version({api, host.physical_device});
  const std::vector<bool> computes = computing_families(api, host.physical_device);
  if (host.queue_family >= computes.size() || !computes[host.queue_family])
    fail(ErrorCode::invalid_argument, "the queue family {} cannot compute", host.queue_family);
  const auto backend = std::make_shared<VulkanBackend>(
      "vulkan",
      std::make_shared<Context>(
          api, Context::Parts{
                   host.physical_device, host.device, host.queue, host.queue_family, {.f64 = host.has_f64}}));
  check_arithmetic(*backend);
  return device::Backend::wrap(backend);
}

detail::Storage detail::borrow_vulkan_buffer(const Device& device, vulkan::BufferHandle buffer,
                                             std::int64_t offset, ElementType type, const Shape& shape) {
  return {device, type, shape, borrowed_vulkan(device).borrow(buffer, offset, type, shape)};
}

detail::Storage detail::borrow_vulkan_image(const Device& device, vulkan::ImageViewHandle view, int format,
                                            ElementType type, const Shape& shape) {
  return {device, type, shape,
          device::vulkan::borrow_image(borrowed_vulkan(device), view, format, type, shape)};
}

vulkan::Recording::Recording(const Device& device, VkCommandBuffer_T* commands) : scope_{} {
  if (commands == nullptr) fail(ErrorCode::invalid_argument, "the command buffer is null");
  borrowed_vulkan(device).queue()->enter(scope_, commands);
}

vulkan::Recording::~Recording() { device::vulkan::Queue::leave(scope_); }

void vulkan::synchronize(const Device& device) { VulkanBackend::of(device).finish(); }

}  // namespace argand
