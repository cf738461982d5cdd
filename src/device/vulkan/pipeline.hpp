#pragma once

#include <vector>

#include "base/disk_cache.hpp"
#include "device/vulkan/context.hpp"

namespace argand::device::vulkan {

/// The least that Vulkan allows.
inline constexpr std::uint32_t max_push_bytes = 128;

/// A compiled shader. What the driver makes of it is kept in the cache, between runs.
struct Pipeline {
  Pipeline(const SharedContext& context, const std::string& spirv, std::vector<VkDescriptorType> its_bindings,
           const DiskCache& cache);

  /// Of descriptor set 0.
  std::vector<VkDescriptorType> bindings;
  Owned<VkDescriptorSetLayout> set_layout;
  Owned<VkPipelineLayout> layout;
  Owned<VkPipeline> pipeline;
};

}  // namespace argand::device::vulkan
