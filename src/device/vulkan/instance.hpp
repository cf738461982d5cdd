// argand's own Vulkan instance. It lasts until the process ends.
#pragma once

#include <vector>

#include "device/vulkan/context.hpp"

namespace argand::device::vulkan {

/// All of these throw `Error` with the bare reason.
int count_gpus();

/// A new device on the GPU with that number. Discrete GPUs come first, and software drivers last.
SharedContext start_context(int number);

/// Throws unless the GPU has Vulkan 1.1.
void require_version(const Facts& facts);

/// Whether the queues of each family can compute.
std::vector<bool> computing_families(const InstanceApi& api, VkPhysicalDevice gpu);

}  // namespace argand::device::vulkan
