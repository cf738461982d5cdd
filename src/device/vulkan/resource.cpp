#include "device/vulkan/resource.hpp"

#include "base/error.hpp"

namespace argand::device::vulkan {
namespace {

/// Drivers list the types from the fastest on.
std::uint32_t memory_type(const Context& context, std::uint32_t allowed, Heap heap) {
  constexpr VkMemoryPropertyFlags mappable =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkMemoryPropertyFlags needed = heap == Heap::host ? mappable : 0;
  const VkMemoryPropertyFlags liked =
      heap == Heap::host ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  const VkPhysicalDeviceMemoryProperties& memory = context.facts.memory;
  for (const VkMemoryPropertyFlags wanted : {needed | liked, needed}) {
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((allowed >> type & 1) != 0 && (memory.memoryTypes[type].propertyFlags & wanted) == wanted)
        return type;
    }
  }
  fail(ErrorCode::device_failure, "the Vulkan driver has no memory that suits a buffer");
}

}  // namespace

SharedResource allocate_buffer(const SharedContext& context, Index bytes, Heap heap) {
  const Context& vk = *context;
  const std::string task = fmt::format("allocated {} bytes", bytes);
  auto info = blank<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
  // Shaders take narrow numbers out of whole words, and no buffer is empty.
  info.size = round_up(std::max<Index>(bytes, 1), 4);
  info.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  if (heap == Heap::device)
    info.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                  VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT;
  const auto made = std::make_shared<Resource>();
  made->own_buffer = {context, vk->CreateBuffer, info, vk->DestroyBuffer, task};
  made->buffer = made->own_buffer.get();

  VkMemoryRequirements needs{};
  vk->GetBufferMemoryRequirements(vk.device, made->buffer, &needs);
  auto request = blank<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
  request.allocationSize = needs.size;
  request.memoryTypeIndex = memory_type(vk, needs.memoryTypeBits, heap);
  made->memory = {context, vk->AllocateMemory, request, vk->FreeMemory, task};
  vk.check(vk->BindBufferMemory(vk.device, made->buffer, made->memory.get(), 0), task);
  if (heap == Heap::host) {
    void* mapped = nullptr;
    vk.check(vk->MapMemory(vk.device, made->memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped), task);
    made->mapped = static_cast<std::byte*>(mapped);
  }
  return made;
}

}  // namespace argand::device::vulkan
