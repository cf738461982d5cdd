#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <utility>

#include "base/integer.hpp"
#include "device/fork_guard.hpp"
#include "device/vulkan/api.hpp"

namespace argand::device::vulkan {

/// A GPU as its driver describes it.
struct Facts {
  Facts(const InstanceApi& api, VkPhysicalDevice gpu);

  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceMemoryProperties memory;
  VkDeviceSize max_allocation_bytes = 0;
};

/// The optional features that a device was made with.
struct Features {
  bool f64 = false;
  bool int64 = false;
  bool storage_16_bit = false;
};

/// A `VkDevice`, argand's own or the host's, with one of its queues.
class Context {
 public:
  struct Parts {
    VkPhysicalDevice gpu;
    VkDevice device;
    /// Null if the device is argand's own, which then has one queue, and is destroyed with this.
    VkQueue borrowed_queue;
    std::uint32_t family;
    Features features;
  };

  Context(const InstanceApi& instance, const Parts& parts);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  /// Throws `Error` in a forked child, and once the device is lost.
  const DeviceApi* operator->() const;
  /// For destructors. It is null in a forked child and once the process is exiting, when the driver may be
  /// gone.
  [[nodiscard]] const DeviceApi* for_cleanup() const;

  /// `vulkan::check`, which also remembers a loss.
  void check(VkResult result, std::string_view task) const;
  [[nodiscard]] bool is_lost() const { return is_lost_; }

  const Facts facts;
  const Features features;
  VkDevice device;
  VkQueue queue;
  const std::uint32_t family;
  const bool is_borrowed;

 private:
  DeviceApi api_;
  ForkGuard fork_guard_;
  mutable std::atomic<bool> is_lost_ = false;
};

using SharedContext = std::shared_ptr<const Context>;

/// An object of a device, which is destroyed with this.
template <class Handle>
class Owned {
 public:
  using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

  Owned() = default;
  Owned(SharedContext context, Handle handle, Destroy destroy)
      : context_(std::move(context)), handle_(handle), destroy_(destroy) {}

  /// With one of the usual functions of that name.
  template <class Create, class Info>
  Owned(const SharedContext& context, Create create, const Info& info, Destroy destroy, std::string_view task)
      : destroy_(destroy) {
    context->check(create(context->device, &info, nullptr, &handle_), task);
    context_ = context;
  }

  Owned(Owned&& other) noexcept { *this = std::move(other); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(context_, other.context_);
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~Owned() {
    if (context_ && context_->for_cleanup() != nullptr) destroy_(context_->device, handle_, nullptr);
  }

  [[nodiscard]] const Handle& get() const { return handle_; }

 private:
  SharedContext context_;
  Handle handle_{};
  Destroy destroy_ = nullptr;
};

}  // namespace argand::device::vulkan
