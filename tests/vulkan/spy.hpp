// Stands between argand and the driver, as a host's own `vkGetInstanceProcAddr`. It notes the calls, and can
// make them fail.
#pragma once

#include <vulkan/vulkan.h>

#include <string>

namespace argand::test {

struct Spy {
  static PFN_vkVoidFunction find(VkInstance instance, const char* name);

  /// A letter for each call: D a dispatch, C a copy, B a barrier that orders any two of those, S a
  /// submission, W a wait, A an allocation or any other new object, and P a pipeline.
  std::string calls;
  /// The bytes that the last pipeline cache was made from.
  std::size_t cached_bytes = 0;
  VkResult result_of_submitting = VK_SUCCESS;
  VkResult result_of_allocating = VK_SUCCESS;
  /// Whether the GPU claims the least limits that Vulkan allows, and even fewer groups.
  bool is_least = false;
  std::uint32_t version = VK_API_VERSION_1_1;
};

inline Spy spy;

}  // namespace argand::test
