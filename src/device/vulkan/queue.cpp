#include "device/vulkan/queue.hpp"

#include <cstring>

#include "base/error.hpp"

namespace argand::device::vulkan {
namespace {

using Scope = argand::detail::VulkanScope;

/// Enough to keep the GPU busy. More would only hold memory.
constexpr std::size_t max_in_flight = 16;
/// A copy goes in pieces, each long enough to hide its wait.
constexpr Index max_staging_bytes = 16 << 20;

constexpr VkPipelineStageFlags own_stages =
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
constexpr VkAccessFlags own_writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
constexpr VkAccessFlags own_reads = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT;

thread_local const Scope* innermost_scope = nullptr;

}  // namespace

Queue::~Queue() {
  const DeviceApi* api = context_->for_cleanup();
  for (const auto& submission : in_flight_) {
    if (api != nullptr)
      api->WaitForFences(context_->device, 1, &submission->fence.get(), VK_TRUE, UINT64_MAX);
  }
}

void Queue::enter(Scope& scope, VkCommandBuffer commands) const {
  scope = {this, commands, nullptr, innermost_scope};
  innermost_scope = &scope;
}

void Queue::leave(const Scope& scope) { innermost_scope = scope.outer; }

const Scope* Queue::current_scope() const {
  const Scope* scope = innermost_scope;
  while (scope != nullptr && scope->queue != this) scope = scope->outer;
  return scope;
}

void Queue::enclose(const std::function<void()>& record) {
  if (current_scope() != nullptr) return record();
  const std::scoped_lock lock(turn_);
  submit(record);
}

void Queue::barrier(VkPipelineStageFlags stages, VkAccessFlags accesses) const {
  auto all = blank<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
  all.srcAccessMask = own_writes;
  all.dstAccessMask = accesses;
  (*context_)->CmdPipelineBarrier(current_scope()->commands, own_stages, stages, 0, 1, &all, 0, nullptr, 0,
                                  nullptr);
}

VkCommandBuffer Queue::after_barrier() const {
  barrier(own_stages, own_reads | own_writes);
  return current_scope()->commands;
}

void Queue::keep(std::shared_ptr<const void> object) const {
  if (auto* submission = static_cast<Submission*>(current_scope()->submission))
    submission->kept.push_back(std::move(object));
}

void Queue::submit(const std::function<void()>& record) {
  const Context& vk = *context_;
  constexpr std::string_view task = "queued work";
  retire(max_in_flight - 1);
  if (idle_.empty()) {
    auto pool = blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool.flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT;
    pool.queueFamilyIndex = vk.family;
    auto made = std::make_unique<Submission>(
        Submission{{context_, vk->CreateCommandPool, pool, vk->DestroyCommandPool, task},
                   {context_, vk->CreateFence, blank<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO),
                    vk->DestroyFence, task}});
    auto request = blank<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    request.commandPool = made->pool.get();
    request.commandBufferCount = 1;
    vk.check(vk->AllocateCommandBuffers(vk.device, &request, &made->commands), task);
    idle_.push_back(std::move(made));
  }
  // If anything fails, it is destroyed with what it has recorded.
  std::unique_ptr<Submission> submission = std::move(idle_.back());
  idle_.pop_back();
  vk.check(vk->ResetFences(vk.device, 1, &submission->fence.get()), task);
  vk.check(vk->ResetCommandPool(vk.device, submission->pool.get(), 0), task);
  auto begin = blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
  begin.flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
  vk.check(vk->BeginCommandBuffer(submission->commands, &begin), task);
  {
    Scope scope{};
    enter(scope, submission->commands);
    scope.submission = submission.get();
    const std::unique_ptr<Scope, void (*)(Scope*)> leaves(&scope, [](Scope* ended) { leave(*ended); });
    record();
  }
  vk.check(vk->EndCommandBuffer(submission->commands), task);
  auto info = blank<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
  info.commandBufferCount = 1;
  info.pCommandBuffers = &submission->commands;
  vk.check(vk->QueueSubmit(vk.queue, 1, &info, submission->fence.get()), task);
  in_flight_.push_back(std::move(submission));
}

void Queue::retire(std::size_t most_left) {
  const Context& vk = *context_;
  while (!in_flight_.empty()) {
    const std::uint64_t patience = in_flight_.size() > most_left ? UINT64_MAX : 0;
    const VkResult result =
        vk->WaitForFences(vk.device, 1, &in_flight_.front()->fence.get(), VK_TRUE, patience);
    vk.check(result, "worked");
    if (result == VK_TIMEOUT) {
      if (patience == 0) return;
      continue;
    }
    in_flight_.front()->kept.clear();
    idle_.push_back(std::move(in_flight_.front()));
    in_flight_.pop_front();
  }
}

void Queue::finish() {
  const std::scoped_lock lock(turn_);
  retire(0);
}

void Queue::check_can_copy() const {
  if (current_scope() != nullptr) {
    fail(ErrorCode::invalid_argument,
         "a copy from or to the host cannot be recorded; pass arrays, and make plans beforehand");
  }
}

void Queue::copy_in_pieces(Index bytes, const std::function<void(Index, Index)>& piece) {
  check_can_copy();
  const std::scoped_lock lock(turn_);
  if (const Index wanted = std::min(bytes, max_staging_bytes); wanted > staging_bytes_) {
    staging_ = allocate_buffer(context_, wanted, Heap::host);
    staging_bytes_ = wanted;
  }
  for (Index done = 0; done < bytes; done += staging_bytes_)
    piece(done, std::min(staging_bytes_, bytes - done));
}

void Queue::copy(const Resource& source, Index from, const Resource& target, Index to, Index bytes) {
  const VkBufferCopy region{source.offset + from, target.offset + to, static_cast<VkDeviceSize>(bytes)};
  submit([&] {
    (*context_)->CmdCopyBuffer(after_barrier(), source.buffer, target.buffer, 1, &region);
    barrier(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
  });
  retire(0);
}

void Queue::write(const Resource& target, const void* source, Index bytes) {
  copy_in_pieces(bytes, [&](Index done, Index count) {
    std::memcpy(staging_->mapped, static_cast<const std::byte*>(source) + done, count);
    copy(*staging_, 0, target, done, count);
  });
}

void Queue::read(const Resource& source, void* target, Index bytes) {
  copy_in_pieces(bytes, [&](Index done, Index count) {
    copy(source, done, *staging_, 0, count);
    std::memcpy(static_cast<std::byte*>(target) + done, staging_->mapped, count);
  });
}

}  // namespace argand::device::vulkan
