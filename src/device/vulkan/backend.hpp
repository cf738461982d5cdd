#pragma once

#include "device/borrowing.hpp"
#include "device/kernel_cache.hpp"
#include "device/vulkan/dispatch.hpp"
#include "kernel/print/spirv/shader.hpp"

namespace argand::device::vulkan {

/// A buffer of argand's own, or a part of the host's.
class DeviceBuffer final : public Buffer {
 public:
  /// `address` stands for the host's buffer and offset, so that arrays which overlap are seen to.
  DeviceBuffer(std::shared_ptr<Queue> queue, SharedResource resource, Index bytes, void* address = nullptr)
      : queue_(std::move(queue)), resource_(std::move(resource)), bytes_(bytes), address_(address) {}

  void write(const void* elements) override { queue_->write(*resource_, elements, bytes_); }
  void read(void* elements) const override { queue_->read(*resource_, elements, bytes_); }
  [[nodiscard]] void* device_data() const override { return address_; }

  [[nodiscard]] const SharedResource& resource() const { return resource_; }

 private:
  std::shared_ptr<Queue> queue_;
  SharedResource resource_;
  Index bytes_;
  void* address_;
};

class VulkanBackend final : public ContextBackend {
 public:
  VulkanBackend(std::string name, const SharedContext& context);

  /// Throws `Error` for any other device.
  static VulkanBackend& of(const Device& device);

  [[nodiscard]] std::string description() const override;
  [[nodiscard]] bool is_software() const override;
  [[nodiscard]] std::string complaint_about_namesake() const override;
  [[nodiscard]] const Limits& limits() const override { return limits_; }

  [[nodiscard]] std::unique_ptr<Buffer> allocate(ElementType type, const Shape& shape) override;
  [[nodiscard]] std::unique_ptr<Buffer> borrow(VkBuffer buffer, Index offset, ElementType type,
                                               const Shape& shape);

  [[nodiscard]] KernelSource source_of(const Program& program, const Launch& launch) const override;
  [[nodiscard]] std::unique_ptr<CompiledKernel> compile(const Program& program,
                                                        const Launch& launch) override;
  [[nodiscard]] std::shared_ptr<const Pipeline> pipeline(const std::string& spirv,
                                                         const std::vector<VkDescriptorType>& bindings);

  void enclose(const std::function<void()>& launches) override { queue_->enclose(launches); }
  void check_can_copy() const override { queue_->check_can_copy(); }
  [[nodiscard]] bool wants_plans_whole() const override { return queue_->context()->is_borrowed; }
  void finish() override { queue_->finish(); }

  [[nodiscard]] const std::shared_ptr<Queue>& queue() const { return queue_; }

 private:
  std::shared_ptr<Queue> queue_;
  kernel::SpirvTarget target_;
  Limits limits_;
  DiskCache disk_cache_ = DiskCache::of_user();
  KernelCache<std::string, Pipeline> pipelines_;
  /// The host's buffers that arrays refer to, each with a number of its own.
  std::mutex borrowing_turn_;
  std::map<VkBuffer, std::weak_ptr<const std::uint64_t>> borrowed_;
};

}  // namespace argand::device::vulkan
