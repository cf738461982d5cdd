// Where commands go: into the host's command buffer while this thread has a `Recording`, and else into a
// submission of argand's own.
#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "argand/vulkan.hpp"
#include "device/vulkan/resource.hpp"

namespace argand::device::vulkan {

/// Threads may share it.
class Queue {
 public:
  explicit Queue(SharedContext context) : context_(std::move(context)) {}
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  ~Queue();

  [[nodiscard]] const SharedContext& context() const { return context_; }

  /// All the commands that `record` makes go into one command buffer.
  void enclose(const std::function<void()>& record);

  /// Within `enclose`: the command buffer, after a barrier that orders the next command behind all of
  /// argand's earlier ones.
  [[nodiscard]] VkCommandBuffer after_barrier() const;
  /// Within `enclose`: keeps an object until the commands are done. In the host's command buffer, that is its
  /// duty.
  void keep(std::shared_ptr<const void> object) const;

  /// Waits for all submissions, and lets go of what they kept.
  void finish();

  /// Throws `Error` within a `Recording`.
  void check_can_copy() const;
  /// Both do that, and wait for the copy.
  void write(const Resource& target, const void* source, Index bytes);
  void read(const Resource& source, void* target, Index bytes);

  /// For `Recording`.
  void enter(argand::detail::VulkanScope& scope, VkCommandBuffer commands) const;
  static void leave(const argand::detail::VulkanScope& scope);

 private:
  struct Submission {
    Owned<VkCommandPool> pool;
    Owned<VkFence> fence;
    VkCommandBuffer commands = nullptr;
    std::vector<std::shared_ptr<const void>> kept{};
  };

  [[nodiscard]] const argand::detail::VulkanScope* current_scope() const;
  void barrier(VkPipelineStageFlags stages, VkAccessFlags accesses) const;
  void copy_in_pieces(Index bytes, const std::function<void(Index done, Index count)>& piece);
  void copy(const Resource& source, Index from, const Resource& target, Index to, Index bytes);

  // These need the lock.
  void submit(const std::function<void()>& record);
  void retire(std::size_t most_left);

  SharedContext context_;
  std::mutex turn_;
  /// The oldest first.
  std::deque<std::unique_ptr<Submission>> in_flight_;
  std::vector<std::unique_ptr<Submission>> idle_;
  SharedResource staging_;
  Index staging_bytes_ = 0;
};

}  // namespace argand::device::vulkan
