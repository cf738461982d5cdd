#include "device/vulkan/dispatch.hpp"

#include <algorithm>

#include "kernel/print/spirv/module.hpp"

namespace argand::device::vulkan {
namespace {

constexpr std::string_view binding_arrays = "bound a kernel's arrays";

}  // namespace

void Dispatch::record(std::span<const SharedResource* const> resources,
                      std::span<const std::uint64_t> parameters) const {
  if (groups_ == 0) return;
  const Context& vk = *queue_->context();
  const std::shared_ptr<const DescriptorSet> set = set_for(resources);
  queue_->keep(set);
  for (const SharedResource* resource : resources) queue_->keep(*resource);

  VkCommandBuffer commands = queue_->after_barrier();
  const auto push = [&](std::uint32_t offset, std::size_t bytes, const void* values) {
    vk->CmdPushConstants(commands, pipeline_->layout.get(), VK_SHADER_STAGE_COMPUTE_BIT, offset,
                         static_cast<std::uint32_t>(bytes), values);
  };
  vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_->pipeline.get());
  vk->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_->layout.get(), 0, 1,
                            &set->handle, 0, nullptr);
  if (!parameters.empty())
    push(kernel::spirv::push_constant_bytes, parameters.size_bytes(), parameters.data());
  const Index most = vk.facts.properties.limits.maxComputeWorkGroupCount[0];
  for (Index first = 0; first < groups_; first += most) {
    const auto number = static_cast<std::uint32_t>(first);
    push(0, sizeof number, &number);
    vk->CmdDispatch(commands, static_cast<std::uint32_t>(std::min(most, groups_ - first)), 1, 1);
  }
}

std::shared_ptr<const Dispatch::DescriptorSet> Dispatch::set_for(
    std::span<const SharedResource* const> resources) const {
  const auto is_same = [](const std::weak_ptr<const Resource>& known, const SharedResource* given) {
    return !known.owner_before(*given) && !given->owner_before(known);
  };
  for (const auto& set : sets_) {
    if (std::ranges::equal(set->resources, resources, is_same)) return set;
  }
  std::erase_if(sets_, [](const auto& set) {
    return std::ranges::any_of(set->resources, [](const auto& one) { return one.expired(); });
  });

  const Context& vk = *queue_->context();
  const auto set = std::make_shared<DescriptorSet>(DescriptorSet{pipeline_});
  std::vector<VkDescriptorPoolSize> sizes;
  for (const VkDescriptorType type : pipeline_->bindings) sizes.push_back({type, 1});
  auto pool = blank<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
  pool.maxSets = 1;
  pool.poolSizeCount = static_cast<std::uint32_t>(sizes.size());
  pool.pPoolSizes = sizes.data();
  set->pool = {queue_->context(), vk->CreateDescriptorPool, pool, vk->DestroyDescriptorPool, binding_arrays};
  auto request = blank<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
  request.descriptorPool = set->pool.get();
  request.descriptorSetCount = 1;
  request.pSetLayouts = &pipeline_->set_layout.get();
  vk.check(vk->AllocateDescriptorSets(vk.device, &request, &set->handle), binding_arrays);
  for (std::uint32_t binding = 0; binding < resources.size(); ++binding) {
    describe(*set, binding, **resources[binding]);
    set->resources.emplace_back(*resources[binding]);
  }
  return sets_.emplace_back(set);
}

void Dispatch::describe(DescriptorSet& set, std::uint32_t binding, const Resource& resource) const {
  const Context& vk = *queue_->context();
  const Window& window = windows_[binding];
  const VkDescriptorBufferInfo range{resource.buffer, resource.offset + window.offset,
                                     static_cast<VkDeviceSize>(std::max<Index>(window.bytes, 4))};
  const VkDescriptorImageInfo image{VK_NULL_HANDLE, resource.image, VK_IMAGE_LAYOUT_GENERAL};
  auto write = blank<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
  write.dstSet = set.handle;
  write.dstBinding = binding;
  write.descriptorCount = 1;
  write.descriptorType = pipeline_->bindings[binding];
  if (window.format != VK_FORMAT_UNDEFINED) {
    auto view = blank<VkBufferViewCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO);
    view.buffer = range.buffer;
    view.format = window.format;
    view.offset = range.offset;
    view.range = range.range;
    write.pTexelBufferView = &set.views
                                  .emplace_back(queue_->context(), vk->CreateBufferView, view,
                                                vk->DestroyBufferView, binding_arrays)
                                  .get();
  }
  write.pBufferInfo = &range;
  write.pImageInfo = &image;
  vk->UpdateDescriptorSets(vk.device, 1, &write, 0, nullptr);
}

}  // namespace argand::device::vulkan
