#pragma once

#include <span>

#include "device/vulkan/pipeline.hpp"
#include "device/vulkan/queue.hpp"

namespace argand::device::vulkan {

/// A pipeline with the part of each array that it sees. One thread at a time may use it.
///
/// A descriptor set may not change while a frame uses it, and argand cannot know when the host's frames end.
/// So each combination of arrays has a set of its own, which lasts as long as they all do.
class Dispatch {
 public:
  struct Window {
    Index offset;
    Index bytes;
    /// Of a texel buffer.
    VkFormat format = VK_FORMAT_UNDEFINED;
  };

  /// There is a window for each binding.
  Dispatch(std::shared_ptr<Queue> queue, std::shared_ptr<const Pipeline> pipeline,
           std::vector<Window> windows, Index groups)
      : queue_(std::move(queue)),
        pipeline_(std::move(pipeline)),
        windows_(std::move(windows)),
        groups_(groups) {}

  /// Within the queue's `enclose`. The parameters are the push constants that follow the first.
  void record(std::span<const SharedResource* const> resources,
              std::span<const std::uint64_t> parameters) const;

 private:
  struct DescriptorSet {
    std::shared_ptr<const Pipeline> pipeline;
    std::vector<std::weak_ptr<const Resource>> resources{};
    std::vector<Owned<VkBufferView>> views{};
    Owned<VkDescriptorPool> pool{};
    VkDescriptorSet handle = VK_NULL_HANDLE;
  };

  [[nodiscard]] std::shared_ptr<const DescriptorSet> set_for(
      std::span<const SharedResource* const> resources) const;
  void describe(DescriptorSet& set, std::uint32_t binding, const Resource& resource) const;

  std::shared_ptr<Queue> queue_;
  std::shared_ptr<const Pipeline> pipeline_;
  std::vector<Window> windows_;
  Index groups_;
  mutable std::vector<std::shared_ptr<const DescriptorSet>> sets_;
};

}  // namespace argand::device::vulkan
