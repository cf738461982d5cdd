#include "device/vulkan/api.hpp"

#include "base/error.hpp"
#include "base/os/shared_library.hpp"

namespace argand::device::vulkan {
namespace {

PFN_vkVoidFunction present(PFN_vkVoidFunction function, const char* name) {
  if (function == nullptr)
    fail(ErrorCode::device_unavailable, "it needs Vulkan 1.1, and the driver does not offer {}", name);
  return function;
}

}  // namespace

InstanceApi::InstanceApi(PFN_vkGetInstanceProcAddr find, VkInstance instance) {
#define ARGAND_FIND(name) \
  name = reinterpret_cast<PFN_vk##name>(present(find(instance, "vk" #name), "vk" #name));
  ARGAND_VULKAN_INSTANCE_FUNCTIONS(ARGAND_FIND)
#undef ARGAND_FIND
}

DeviceApi::DeviceApi(const InstanceApi& instance, VkDevice device) {
#define ARGAND_FIND(name)                                                                       \
  name = reinterpret_cast<PFN_vk##name>(present(instance.GetDeviceProcAddr(device, "vk" #name), \
                                                "v"                                             \
                                                "k" #name));
  ARGAND_VULKAN_DEVICE_FUNCTIONS(ARGAND_FIND)
#undef ARGAND_FIND
}

PFN_vkGetInstanceProcAddr system_loader() {
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(
      os::SharedLibrary(os::library_file("vulkan", "1")).symbol("vkGetInstanceProcAddr"));
}

void check(VkResult result, std::string_view task) {
  if (result >= VK_SUCCESS) return;
  if (result == VK_ERROR_DEVICE_LOST) {
    fail(ErrorCode::device_failure,
         "the Vulkan device was lost while it {}, and its arrays with it; open it again", task);
  }
  if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY) {
    fail(ErrorCode::out_of_memory, "the Vulkan driver ran out of {} memory while it {}",
         result == VK_ERROR_OUT_OF_HOST_MEMORY ? "the host's" : "the device's", task);
  }
  if (result == VK_ERROR_TOO_MANY_OBJECTS)
    fail(ErrorCode::out_of_memory,
         "the Vulkan driver had too many objects while it {}; keep fewer arrays and plans", task);
  fail(ErrorCode::device_failure, "the Vulkan driver failed with VkResult {} while it {}",
       static_cast<int>(result), task);
}

}  // namespace argand::device::vulkan
