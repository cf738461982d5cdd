#include "vulkan/spy.hpp"

#include <map>

namespace argand::test {
namespace {

template <auto Function, char Letter, class = decltype(Function)>
struct Noted;

template <auto Function, char Letter, class Result, class... Arguments>
struct Noted<Function, Letter, Result (*)(Arguments...)> {
  static Result call(Arguments... arguments) {
    spy.calls += Letter;
    return Function(arguments...);
  }
};

void barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkPipelineStageFlags to,
             VkDependencyFlags flags, std::uint32_t count, const VkMemoryBarrier* all,
             std::uint32_t buffer_count, const VkBufferMemoryBarrier* buffers, std::uint32_t image_count,
             const VkImageMemoryBarrier* images) {
  const auto has = [](VkFlags given, VkFlags needed) { return (given & needed) == needed; };
  constexpr VkFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
  if (has(from & to, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT) && count > 0 &&
      has(all->srcAccessMask, writes) &&
      has(all->dstAccessMask, writes | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT))
    spy.calls += 'B';
  vkCmdPipelineBarrier(commands, from, to, flags, count, all, buffer_count, buffers, image_count, images);
}

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* infos, VkFence fence) {
  spy.calls += 'S';
  return spy.result_of_submitting != VK_SUCCESS ? spy.result_of_submitting
                                                : vkQueueSubmit(queue, count, infos, fence);
}

VkResult wait_for(VkDevice device, std::uint32_t count, const VkFence* fences, VkBool32 all,
                  std::uint64_t patience) {
  if (patience > 0) spy.calls += 'W';
  return vkWaitForFences(device, count, fences, all, patience);
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* callbacks,
                  VkDeviceMemory* memory) {
  spy.calls += 'A';
  return spy.result_of_allocating != VK_SUCCESS ? spy.result_of_allocating
                                                : vkAllocateMemory(device, info, callbacks, memory);
}

VkResult make_cache(VkDevice device, const VkPipelineCacheCreateInfo* info,
                    const VkAllocationCallbacks* callbacks, VkPipelineCache* cache) {
  spy.cached_bytes = info->initialDataSize;
  return vkCreatePipelineCache(device, info, callbacks, cache);
}

void describe(VkPhysicalDevice gpu, VkPhysicalDeviceProperties2* all) {
  vkGetPhysicalDeviceProperties2(gpu, all);
  all->properties.apiVersion = spy.version;
  if (!spy.is_least) return;
  VkPhysicalDeviceLimits& limits = all->properties.limits;
  limits.maxComputeWorkGroupInvocations = limits.maxComputeWorkGroupSize[0] = 128;
  limits.maxComputeSharedMemorySize = 16 << 10;
  limits.maxComputeWorkGroupCount[0] = 7;
  limits.maxPerStageDescriptorStorageBuffers = 4;
  limits.maxStorageBufferRange = 1 << 27;
  limits.minStorageBufferOffsetAlignment = 256;
}

PFN_vkVoidFunction find_in_device(VkDevice device, const char* name);

PFN_vkVoidFunction stand_in_for(const char* name) {
  const auto any = [](auto* function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
  const std::map<std::string, PFN_vkVoidFunction> stand_ins{
      {"vkGetDeviceProcAddr", any(find_in_device)},
      {"vkGetPhysicalDeviceProperties2", any(describe)},
      {"vkCmdPipelineBarrier", any(barrier)},
      {"vkQueueSubmit", any(submit)},
      {"vkWaitForFences", any(wait_for)},
      {"vkAllocateMemory", any(allocate)},
      {"vkCreatePipelineCache", any(make_cache)},
      {"vkCmdDispatch", any(Noted<vkCmdDispatch, 'D'>::call)},
      {"vkCmdCopyBuffer", any(Noted<vkCmdCopyBuffer, 'C'>::call)},
      {"vkCreateComputePipelines", any(Noted<vkCreateComputePipelines, 'P'>::call)},
      {"vkCreateBuffer", any(Noted<vkCreateBuffer, 'A'>::call)},
      {"vkCreateDescriptorPool", any(Noted<vkCreateDescriptorPool, 'A'>::call)},
      {"vkAllocateDescriptorSets", any(Noted<vkAllocateDescriptorSets, 'A'>::call)},
      {"vkAllocateCommandBuffers", any(Noted<vkAllocateCommandBuffers, 'A'>::call)}};
  const auto found = stand_ins.find(name);
  return found != stand_ins.end() ? found->second : nullptr;
}

PFN_vkVoidFunction find_in_device(VkDevice device, const char* name) {
  const PFN_vkVoidFunction own = stand_in_for(name);
  return own != nullptr ? own : vkGetDeviceProcAddr(device, name);
}

}  // namespace

PFN_vkVoidFunction Spy::find(VkInstance instance, const char* name) {
  const PFN_vkVoidFunction own = stand_in_for(name);
  return own != nullptr ? own : vkGetInstanceProcAddr(instance, name);
}

}  // namespace argand::test
