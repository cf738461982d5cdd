#include "device/vulkan/pipeline.hpp"

#include <fmt/ranges.h>

#include <cstring>

namespace argand::device::vulkan {
namespace {

constexpr std::string_view compiling = "compiled a kernel";

Owned<VkDescriptorSetLayout> make_set_layout(const SharedContext& context,
                                             const std::vector<VkDescriptorType>& types) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (const VkDescriptorType type : types)
    bindings.push_back(
        {static_cast<std::uint32_t>(bindings.size()), type, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr});
  auto info = blank<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
  info.bindingCount = static_cast<std::uint32_t>(bindings.size());
  info.pBindings = bindings.data();
  return {context, (*context)->CreateDescriptorSetLayout, info, (*context)->DestroyDescriptorSetLayout,
          compiling};
}

Owned<VkPipelineLayout> make_layout(const SharedContext& context, const VkDescriptorSetLayout& set) {
  const VkPushConstantRange constants{VK_SHADER_STAGE_COMPUTE_BIT, 0, max_push_bytes};
  auto info = blank<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
  info.setLayoutCount = info.pushConstantRangeCount = 1;
  info.pSetLayouts = &set;
  info.pPushConstantRanges = &constants;
  return {context, (*context)->CreatePipelineLayout, info, (*context)->DestroyPipelineLayout, compiling};
}

Owned<VkShaderModule> make_module(const SharedContext& context, const std::string& spirv) {
  std::vector<std::uint32_t> words(spirv.size() / 4);
  std::memcpy(words.data(), spirv.data(), spirv.size());
  auto info = blank<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
  info.codeSize = spirv.size();
  info.pCode = words.data();
  return {context, (*context)->CreateShaderModule, info, (*context)->DestroyShaderModule, compiling};
}

/// A driver finds the shader within its own data, so two that shared a key would only be compiled again.
std::string cache_key(const VkPhysicalDeviceProperties& gpu, const std::string& spirv) {
  return fmt::format("Vulkan {} {} {} {:02x} {}", gpu.vendorID, gpu.deviceID, gpu.driverVersion,
                     fmt::join(gpu.pipelineCacheUUID, ""), checksum_of(spirv));
}

}  // namespace

Pipeline::Pipeline(const SharedContext& context, const std::string& spirv,
                   std::vector<VkDescriptorType> its_bindings, const DiskCache& cache)
    : bindings(std::move(its_bindings)),
      set_layout(make_set_layout(context, bindings)),
      layout(make_layout(context, set_layout.get())) {
  const Context& vk = *context;
  const std::string key = cache_key(vk.facts.properties, spirv);
  const std::string kept = cache.find(key).value_or("");
  auto known = blank<VkPipelineCacheCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO);
  known.initialDataSize = kept.size();
  known.pInitialData = kept.data();
  const Owned<VkPipelineCache> drivers_cache(context, vk->CreatePipelineCache, known,
                                             vk->DestroyPipelineCache, compiling);

  const Owned<VkShaderModule> shader = make_module(context, spirv);
  auto info = blank<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
  info.stage = blank<VkPipelineShaderStageCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO);
  info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
  info.stage.module = shader.get();
  info.stage.pName = "main";
  info.layout = layout.get();
  VkPipeline made = VK_NULL_HANDLE;
  vk.check(vk->CreateComputePipelines(vk.device, drivers_cache.get(), 1, &info, nullptr, &made), compiling);
  pipeline = {context, made, vk->DestroyPipeline};

  std::size_t size = 0;
  if (vk->GetPipelineCacheData(vk.device, drivers_cache.get(), &size, nullptr) != VK_SUCCESS ||
      size == kept.size())
    return;
  std::string data(size, '\0');
  if (vk->GetPipelineCacheData(vk.device, drivers_cache.get(), &size, data.data()) == VK_SUCCESS)
    cache.store(key, data.substr(0, size));
}

}  // namespace argand::device::vulkan
