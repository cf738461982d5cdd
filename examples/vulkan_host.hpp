// The least of an engine: a Vulkan device, mapped buffers, storage images and frames. It knows nothing of
// argand.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

class VulkanHost {
 public:
  struct Buffer {
    VkBuffer handle;
    void* data;
  };

  struct Image {
    VkImage handle;
    VkImageView view;
    VkExtent3D extent;
  };

  struct Frame {
    VkCommandBuffer commands;
    VkFence done;
  };

  /// The first GPU, with no feature and no extension.
  VulkanHost() {
    auto application = blank<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    application.apiVersion = VK_API_VERSION_1_1;
    auto of_instance = blank<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    of_instance.pApplicationInfo = &application;
    check(vkCreateInstance(&of_instance, nullptr, &instance));
    std::uint32_t count = 1;
    check(vkEnumeratePhysicalDevices(instance, &count, &gpu));
    if (count == 0) throw std::runtime_error("Vulkan lists no GPU");
    vkGetPhysicalDeviceQueueFamilyProperties(gpu, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(gpu, &count, families.data());
    while ((families.at(family).queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) ++family;

    const float priority = 1;
    auto of_queue = blank<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
    of_queue.queueFamilyIndex = family;
    of_queue.queueCount = 1;
    of_queue.pQueuePriorities = &priority;
    auto of_device = blank<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
    of_device.queueCreateInfoCount = 1;
    of_device.pQueueCreateInfos = &of_queue;
    check(vkCreateDevice(gpu, &of_device, nullptr, &device));
    vkGetDeviceQueue(device, family, 0, &queue);
    auto of_pool = blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    of_pool.flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT;
    of_pool.queueFamilyIndex = family;
    pool = make(vkCreateCommandPool, of_pool, vkDestroyCommandPool);
  }

  VulkanHost(const VulkanHost&) = delete;
  VulkanHost& operator=(const VulkanHost&) = delete;

  ~VulkanHost() {
    vkDeviceWaitIdle(device);
    for (; !cleanup_.empty(); cleanup_.pop_back()) cleanup_.back()();
    vkDestroyDevice(device, nullptr);
    vkDestroyInstance(instance, nullptr);
  }

  Buffer buffer(std::size_t bytes) {
    auto info = blank<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = bytes;
    info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    Buffer made{make(vkCreateBuffer, info, vkDestroyBuffer), nullptr};
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device, made.handle, &needs);
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device, made.handle, memory, 0));
    check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &made.data));
    return made;
  }

  /// In the layout GENERAL.
  Image image(VkFormat format, std::uint32_t width, std::uint32_t height) {
    auto info = blank<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
    info.imageType = VK_IMAGE_TYPE_2D;
    info.format = format;
    info.extent = {width, height, 1};
    info.mipLevels = info.arrayLayers = 1;
    info.samples = VK_SAMPLE_COUNT_1_BIT;
    info.usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    auto view = blank<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
    view.image = make(vkCreateImage, info, vkDestroyImage);
    view.viewType = VK_IMAGE_VIEW_TYPE_2D;
    view.format = format;
    view.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device, view.image, &needs);
    check(vkBindImageMemory(device, view.image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));

    auto change = blank<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
    change.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    change.newLayout = VK_IMAGE_LAYOUT_GENERAL;
    change.srcQueueFamilyIndex = change.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
    change.image = view.image;
    change.subresourceRange = view.subresourceRange;
    const Frame once = frame();
    submit(once, [&] {
      vkCmdPipelineBarrier(once.commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                           VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &change);
    });
    return {view.image, make(vkCreateImageView, view, vkDestroyImageView), info.extent};
  }

  Frame frame() {
    auto fence = blank<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO);
    fence.flags = VK_FENCE_CREATE_SIGNALED_BIT;
    Frame made{nullptr, make(vkCreateFence, fence, vkDestroyFence)};
    auto info = blank<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    info.commandPool = pool;
    info.commandBufferCount = 1;
    check(vkAllocateCommandBuffers(device, &info, &made.commands));
    return made;
  }

  void wait(const Frame& frame) const { check(vkWaitForFences(device, 1, &frame.done, VK_TRUE, UINT64_MAX)); }

  /// The frame is not in flight.
  void submit(const Frame& frame, const std::function<void()>& record) const {
    const auto begin = blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    check(vkBeginCommandBuffer(frame.commands, &begin));
    record();
    check(vkEndCommandBuffer(frame.commands));
    auto info = blank<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    info.commandBufferCount = 1;
    info.pCommandBuffers = &frame.commands;
    check(vkResetFences(device, 1, &frame.done));
    check(vkQueueSubmit(queue, 1, &info, frame.done));
  }

  static void barrier(const Frame& frame, VkPipelineStageFlags from, VkAccessFlags written,
                      VkPipelineStageFlags to, VkAccessFlags used) {
    const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, written, used};
    vkCmdPipelineBarrier(frame.commands, from, to, 0, 1, &all, 0, nullptr, 0, nullptr);
  }

  /// Copies what compute shaders have written, for the host to read once the frame is done.
  static void read_back(const Frame& frame, const Image& image, const Buffer& buffer) {
    barrier(frame, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
            VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT);
    const VkBufferImageCopy whole{0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {}, image.extent};
    vkCmdCopyImageToBuffer(frame.commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, buffer.handle, 1, &whole);
    barrier(frame, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT,
            VK_ACCESS_HOST_READ_BIT);
  }

  VkInstance instance = nullptr;
  VkPhysicalDevice gpu = nullptr;
  VkDevice device = nullptr;
  VkQueue queue = nullptr;
  std::uint32_t family = 0;
  VkCommandPool pool = VK_NULL_HANDLE;

 private:
  static void check(VkResult result) {
    if (result < 0) throw std::runtime_error("Vulkan failed with VkResult " + std::to_string(result));
  }

  template <class Info>
  static Info blank(VkStructureType type) {
    Info info{};
    info.sType = type;
    return info;
  }

  template <class Create, class Info, class Handle>
  Handle make(Create create, const Info& info,
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
    Handle handle{};
    check(create(device, &info, nullptr, &handle));
    cleanup_.emplace_back([=, this] { destroy(device, handle, nullptr); });
    return handle;
  }

  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu, &memory);
    std::uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1) == 0 ||
           (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
      ++type;
    return make(vkAllocateMemory,
                VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type},
                vkFreeMemory);
  }

  std::vector<std::function<void()>> cleanup_;
};
