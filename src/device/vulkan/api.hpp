// Vulkan's functions, which are found at run time.
#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <string_view>

namespace argand::device::vulkan {

// clang-format off
#define ARGAND_VULKAN_INSTANCE_FUNCTIONS(X) \
  X(EnumeratePhysicalDevices) X(EnumerateDeviceExtensionProperties) X(CreateDevice) X(GetDeviceProcAddr) \
  X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceFeatures2) X(GetPhysicalDeviceMemoryProperties) \
  X(GetPhysicalDeviceQueueFamilyProperties)

#define ARGAND_VULKAN_DEVICE_FUNCTIONS(X) \
  X(DestroyDevice) X(GetDeviceQueue) X(QueueSubmit) \
  X(CreateFence) X(DestroyFence) X(ResetFences) X(WaitForFences) \
  X(CreateCommandPool) X(DestroyCommandPool) X(ResetCommandPool) X(AllocateCommandBuffers) \
  X(BeginCommandBuffer) X(EndCommandBuffer) \
  X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory) \
  X(AllocateMemory) X(FreeMemory) X(MapMemory) X(CreateBufferView) X(DestroyBufferView) \
  X(CreateShaderModule) X(DestroyShaderModule) X(CreateComputePipelines) X(DestroyPipeline) \
  X(CreatePipelineCache) X(DestroyPipelineCache) X(GetPipelineCacheData) \
  X(CreatePipelineLayout) X(DestroyPipelineLayout) X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) \
  X(CreateDescriptorPool) X(DestroyDescriptorPool) X(AllocateDescriptorSets) X(UpdateDescriptorSets) \
  X(CmdPipelineBarrier) X(CmdBindPipeline) X(CmdBindDescriptorSets) X(CmdPushConstants) X(CmdDispatch) \
  X(CmdCopyBuffer)
// clang-format on

#define ARGAND_VULKAN_DECLARE(name) PFN_vk##name name;

/// Both constructors throw `Error` if a function is missing.
struct InstanceApi {
  InstanceApi(PFN_vkGetInstanceProcAddr find, VkInstance instance);
  ARGAND_VULKAN_INSTANCE_FUNCTIONS(ARGAND_VULKAN_DECLARE)
};

struct DeviceApi {
  DeviceApi(const InstanceApi& instance, VkDevice device);
  ARGAND_VULKAN_DEVICE_FUNCTIONS(ARGAND_VULKAN_DECLARE)
};

#undef ARGAND_VULKAN_DECLARE

/// That of the system's loader. Throws `Error` if there is none.
PFN_vkGetInstanceProcAddr system_loader();

/// Throws `Error`, naming the cause, if the result is a failure. `task` goes on after "while it".
void check(VkResult result, std::string_view task);

/// A structure that is zero but for its type.
template <class Info>
Info blank(VkStructureType type) {
  Info info{};
  info.sType = type;
  return info;
}

}  // namespace argand::device::vulkan
