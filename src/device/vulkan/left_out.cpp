// All that is compiled of this folder when ARGAND_WITH_VULKAN is off. Programs that use argand/vulkan.hpp
// still link.
#include "argand/vulkan.hpp"
#include "device/drivers.hpp"
#include "device/vulkan/entry_points.hpp"

namespace argand {

const device::EntryPoints* device::vulkan::entry_points() { return nullptr; }

Device vulkan::borrow_device(const HostDevice&) { device::fail_as_left_out("vulkan"); }

detail::Storage detail::borrow_vulkan_buffer(const Device&, vulkan::BufferHandle, std::int64_t, ElementType,
                                             const Shape&) {
  device::fail_as_left_out("vulkan");
}

detail::Storage detail::borrow_vulkan_image(const Device&, vulkan::ImageViewHandle, int, ElementType,
                                            const Shape&) {
  device::fail_as_left_out("vulkan");
}

vulkan::Recording::Recording(const Device&, VkCommandBuffer_T*) : scope_{} {
  static_cast<void>(scope_);
  device::fail_as_left_out("vulkan");
}
vulkan::Recording::~Recording() = default;

void vulkan::synchronize(const Device&) { device::fail_as_left_out("vulkan"); }

}  // namespace argand
