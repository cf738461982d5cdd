#pragma once

#include "device/vulkan/context.hpp"

namespace argand::device::vulkan {

/// What a descriptor points to: a buffer from some offset on, or an image. Commands that argand has submitted
/// share it until they are done.
struct Resource {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceSize offset = 0;
  VkImageView image = VK_NULL_HANDLE;
  /// The rest is empty if it is the host's.
  Owned<VkDeviceMemory> memory{};
  Owned<VkBuffer> own_buffer{};
  std::byte* mapped = nullptr;
};

using SharedResource = std::shared_ptr<const Resource>;

enum class Heap {
  device,
  /// Mapped and coherent, for copies.
  host,
};

/// Throws `Error` if the heap is full.
SharedResource allocate_buffer(const SharedContext& context, Index bytes, Heap heap);

}  // namespace argand::device::vulkan
