#include "device/vulkan/instance.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace argand::device::vulkan {
namespace {

/// Drivers such as MoltenVK, which lack a little of Vulkan, are hidden unless these are asked for.
constexpr const char* lists_portable_drivers = "VK_KHR_portability_enumeration";
constexpr VkInstanceCreateFlags enumerate_portable_drivers = 1;
constexpr const char* is_portable_driver = "VK_KHR_portability_subset";

/// `list(&count, items)` is one of Vulkan's functions that are called twice.
template <class Item, class List>
std::vector<Item> listed(const List& list) {
  std::uint32_t count = 0;
  list(&count, nullptr);
  std::vector<Item> items(count);
  list(&count, items.data());
  items.resize(count);
  return items;
}

template <class List>
bool offers(std::string_view extension, const List& list) {
  return std::ranges::any_of(listed<VkExtensionProperties>(list), [&](const VkExtensionProperties& one) {
    return extension == one.extensionName;
  });
}

VkInstance start_instance(PFN_vkGetInstanceProcAddr find) {
  const auto extensions = reinterpret_cast<PFN_vkEnumerateInstanceExtensionProperties>(
      find(nullptr, "vkEnumerateInstanceExtensionProperties"));
  auto application = blank<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
  application.pEngineName = "argand";
  application.apiVersion = VK_API_VERSION_1_1;
  auto info = blank<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
  info.pApplicationInfo = &application;
  if (offers(lists_portable_drivers, [&](auto... list) { extensions(nullptr, list...); })) {
    info.flags = enumerate_portable_drivers;
    info.enabledExtensionCount = 1;
    info.ppEnabledExtensionNames = &lists_portable_drivers;
  }
  VkInstance instance = nullptr;
  const VkResult result =
      reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"))(&info, nullptr, &instance);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
    fail(ErrorCode::device_unavailable,
         "the Vulkan loader found no driver for version 1.1; install your GPU's");
  check(result, "started");
  return instance;
}

int rank_of(VkPhysicalDeviceType type) {
  if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 0;
  return type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU ? 1 : type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 3 : 2;
}

struct Instance {
  explicit Instance(PFN_vkGetInstanceProcAddr find)
      : handle(start_instance(find)),
        api(find, handle),
        gpus(listed<VkPhysicalDevice>([&](auto... list) { api.EnumeratePhysicalDevices(handle, list...); })) {
    std::ranges::stable_sort(
        gpus, {}, [&](VkPhysicalDevice gpu) { return rank_of(Facts(api, gpu).properties.deviceType); });
  }

  static const Instance& get() {
    static const auto* const instance = new Instance(system_loader());
    instance->fork_guard.check("Vulkan");
    return *instance;
  }

  VkInstance handle;
  InstanceApi api;
  std::vector<VkPhysicalDevice> gpus;
  ForkGuard fork_guard;
};

}  // namespace

int count_gpus() { return static_cast<int>(Instance::get().gpus.size()); }

void require_version(const Facts& facts) {
  if (facts.properties.apiVersion >= VK_API_VERSION_1_1) return;
  fail(ErrorCode::device_unavailable, "it needs Vulkan 1.1, and the driver of {} has 1.0",
       facts.properties.deviceName);
}

std::vector<bool> computing_families(const InstanceApi& api, VkPhysicalDevice gpu) {
  std::vector<bool> computes;
  for (const VkQueueFamilyProperties& family : listed<VkQueueFamilyProperties>(
           [&](auto... list) { api.GetPhysicalDeviceQueueFamilyProperties(gpu, list...); }))
    computes.push_back((family.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0);
  return computes;
}

SharedContext start_context(int number) {
  const InstanceApi& api = Instance::get().api;
  if (number >= count_gpus())
    fail(ErrorCode::device_unavailable, "Vulkan lists {} GPU{}", count_gpus(), count_gpus() == 1 ? "" : "s");
  VkPhysicalDevice gpu = Instance::get().gpus[number];
  require_version({api, gpu});
  const std::vector<bool> computes = computing_families(api, gpu);
  const auto family = static_cast<std::uint32_t>(std::ranges::find(computes, true) - computes.begin());
  if (family == computes.size())
    fail(ErrorCode::device_unavailable, "the GPU does not offer a queue that computes");

  auto narrow =
      blank<VkPhysicalDevice16BitStorageFeatures>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES);
  auto all = blank<VkPhysicalDeviceFeatures2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
  all.pNext = &narrow;
  api.GetPhysicalDeviceFeatures2(gpu, &all);
  // Only what is used is turned on, since robust access and the like cost time.
  VkPhysicalDeviceFeatures wanted{};
  wanted.shaderFloat64 = all.features.shaderFloat64;
  wanted.shaderInt64 = all.features.shaderInt64;
  all.features = wanted;

  const float priority = 0.5;
  auto queue = blank<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
  queue.queueFamilyIndex = family;
  queue.queueCount = 1;
  queue.pQueuePriorities = &priority;
  auto info = blank<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
  info.pNext = &all;
  info.queueCreateInfoCount = 1;
  info.pQueueCreateInfos = &queue;
  if (offers(is_portable_driver,
             [&](auto... list) { api.EnumerateDeviceExtensionProperties(gpu, nullptr, list...); })) {
    info.enabledExtensionCount = 1;
    info.ppEnabledExtensionNames = &is_portable_driver;
  }
  VkDevice device = nullptr;
  check(api.CreateDevice(gpu, &info, nullptr, &device), "opened the GPU");
  const Features features{wanted.shaderFloat64 != 0, wanted.shaderInt64 != 0,
                          narrow.storageBuffer16BitAccess != 0};
  return std::make_shared<Context>(api, Context::Parts{gpu, device, nullptr, family, features});
}

}  // namespace argand::device::vulkan
