#include "device/vulkan/backend.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"

namespace argand::device::vulkan {
namespace {

/// The vendor's number of lavapipe.
constexpr std::uint32_t mesa = 0x10005;

/// Vulkan does not tell. Too high a guess only makes the groups of a small batch smaller.
constexpr Index processors_of_a_discrete_gpu = 64;

/// No borrowed buffer is longer than 2 to this power.
constexpr int address_bits = 40;

constexpr std::size_t max_parameters = max_push_bytes / kernel::spirv::push_constant_bytes - 1;

/// lavapipe reads texel buffers several times as fast as storage buffers, and moves a vector a part at a
/// time. The host's buffers need not be fit for texels.
kernel::SpirvTarget target_of(const Context& context) {
  const VkPhysicalDeviceProperties& gpu = context.facts.properties;
  const bool is_lavapipe = gpu.vendorID == mesa && gpu.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  return {.max_texels = is_lavapipe && !context.is_borrowed ? gpu.limits.maxTexelBufferElements : 0,
          .has_long_words = is_lavapipe && context.features.int64,
          .has_short_words = context.features.storage_16_bit};
}

ComputeLimits compute_limits_of(const Context& context, const kernel::SpirvTarget& target) {
  const VkPhysicalDeviceLimits& most = context.facts.properties.limits;
  const VkPhysicalDeviceMemoryProperties& memory = context.facts.memory;
  VkDeviceSize heap_bytes = 0;
  for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
    if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) heap_bytes = std::max(heap_bytes, heap.size);
  }
  ComputeLimits limits;
  limits.max_threads = std::min(most.maxComputeWorkGroupInvocations, most.maxComputeWorkGroupSize[0]);
  limits.shared_bytes = most.maxComputeSharedMemorySize;
  limits.max_groups = most.maxComputeWorkGroupCount[0];
  // Shaders count in 32 bits.
  limits.max_binding_bytes = std::min<Index>(most.maxStorageBufferRange, limits.max_integer);
  limits.max_buffer_bytes = static_cast<Index>(std::min(heap_bytes, context.facts.max_allocation_bytes));
  limits.offset_alignment = static_cast<Index>(
      std::max({most.minStorageBufferOffsetAlignment,
                target.max_texels > 0 ? most.minTexelBufferOffsetAlignment : 0, VkDeviceSize{4}}));
  limits.max_bindings = most.maxPerStageDescriptorStorageBuffers;
  limits.has_f64 = context.features.f64;
  if (context.facts.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
    limits.processors = processors_of_a_discrete_gpu;
  return limits;
}

std::uint64_t push_constant(kernel::Type type, double value) {
  std::uint64_t bits = 0;
  const auto put = [&](auto number) { std::memcpy(&bits, &number, sizeof number); };
  type == kernel::Type::real64 ? put(value)
  : type == kernel::Type::real ? put(static_cast<float>(value))
                               : put(static_cast<std::int32_t>(value));
  return bits;
}

class VulkanLaunch final : public CompiledKernel {
 public:
  VulkanLaunch(Dispatch dispatch, const kernel::Kernel& kernel)
      : dispatch_(std::move(dispatch)), parameters_(kernel.parameters) {}

  void launch(const GpuBackend& /*queue*/, std::span<const Buffer* const> inputs,
              std::span<Buffer* const> outputs, std::span<const double> parameters) const override {
    resources_.clear();
    for (const Buffer* buffer : inputs)
      resources_.push_back(&dynamic_cast<const DeviceBuffer&>(*buffer).resource());
    for (const Buffer* buffer : outputs)
      resources_.push_back(&dynamic_cast<const DeviceBuffer&>(*buffer).resource());
    std::array<std::uint64_t, max_parameters> constants{};
    for (std::size_t i = 0; i < parameters.size(); ++i)
      constants[i] = push_constant(parameters_[i].type, parameters[i]);
    dispatch_.record(resources_, std::span(constants).first(parameters.size()));
  }

 private:
  Dispatch dispatch_;
  std::vector<kernel::Parameter> parameters_;
  mutable std::vector<const SharedResource*> resources_;
};

}  // namespace

VulkanBackend::VulkanBackend(std::string name, const SharedContext& context)
    : queue_(std::make_shared<Queue>(context)),
      target_(target_of(*context)),
      limits_{.name = std::move(name), .compute = compute_limits_of(*context, target_)} {}

VulkanBackend& VulkanBackend::of(const Device& device) {
  auto* backend = dynamic_cast<VulkanBackend*>(&Backend::of(device));
  if (backend == nullptr) fail(ErrorCode::invalid_argument, "{} is not a Vulkan device", device.name());
  return *backend;
}

std::string VulkanBackend::description() const {
  const VkPhysicalDeviceProperties& gpu = queue_->context()->facts.properties;
  return fmt::format("{}, Vulkan {}.{}", gpu.deviceName, VK_API_VERSION_MAJOR(gpu.apiVersion),
                     VK_API_VERSION_MINOR(gpu.apiVersion));
}

bool VulkanBackend::is_software() const {
  return queue_->context()->facts.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

std::string VulkanBackend::complaint_about_namesake() const {
  return queue_->context()->is_borrowed
             ? "was made with another vulkan device than the plan; borrow a device once, and use that for "
               "both"
             : "was made before the device was lost and opened again; make both anew";
}

std::unique_ptr<Buffer> VulkanBackend::allocate(ElementType type, const Shape& shape) {
  check_array(limits_, type, shape);
  const Index bytes = element_count(shape) * static_cast<Index>(element_bytes(type));
  const auto attempt = [&] {
    return std::make_unique<DeviceBuffer>(queue_, allocate_buffer(queue_->context(), bytes, Heap::device),
                                          bytes);
  };
  try {
    return attempt();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::out_of_memory) throw;
  }
  finish();  // Work in flight may hold arrays that are gone.
  return attempt();
}

std::unique_ptr<Buffer> VulkanBackend::borrow(VkBuffer buffer, Index offset, ElementType type,
                                              const Shape& shape) {
  check_array(limits_, type, shape);
  if (buffer == VK_NULL_HANDLE) fail(ErrorCode::invalid_argument, "the buffer is null");
  if (const Index alignment = limits_.compute->offset_alignment;
      offset < 0 || offset % alignment != 0 || offset >> address_bits != 0) {
    fail(ErrorCode::invalid_argument,
         "an offset into a buffer must be 0, {}, {} and so on for this device, not {}", alignment,
         2 * alignment, offset);
  }
  struct Part {
    std::shared_ptr<const std::uint64_t> number;
    Resource resource;
  };
  const std::scoped_lock lock(borrowing_turn_);
  std::erase_if(borrowed_, [](const auto& entry) { return entry.second.expired(); });
  const auto part =
      std::make_shared<Part>(Part{borrowed_[buffer].lock(), {buffer, static_cast<VkDeviceSize>(offset)}});
  if (!part->number) {
    std::uint64_t highest = 0;
    for (const auto& [other, number] : borrowed_) {
      if (const auto held = number.lock()) highest = std::max(highest, *held);
    }
    borrowed_[buffer] = part->number = std::make_shared<const std::uint64_t>(highest + 1);
  }
  auto* address =
      reinterpret_cast<void*>((*part->number << address_bits) + offset);  // NOLINT(performance-no-int-to-ptr)
  return std::make_unique<DeviceBuffer>(queue_, SharedResource(part, &part->resource),
                                        element_count(shape) * element_bytes(type), address);
}

KernelSource VulkanBackend::source_of(const Program& /*program*/, const Launch& launch) const {
  return {print_spirv(launch.kernel, target_), "spv"};
}

std::shared_ptr<const Pipeline> VulkanBackend::pipeline(const std::string& spirv,
                                                        const std::vector<VkDescriptorType>& bindings) {
  return pipelines_.find(
      spirv, [&] { return std::make_shared<Pipeline>(queue_->context(), spirv, bindings, disk_cache_); });
}

std::unique_ptr<CompiledKernel> VulkanBackend::compile(const Program& program, const Launch& launch) {
  const kernel::Kernel& kernel = launch.kernel;
  if (kernel.parameters.size() > max_parameters)
    fail(ErrorCode::unsupported, "the kernel '{}' has more than {} parameters", kernel.name, max_parameters);
  std::vector<VkDescriptorType> bindings;
  std::vector<Dispatch::Window> windows;
  const auto add = [&](const kernel::Binding& array, kernel::Access access) {
    windows.push_back({launch.offset(windows.size()), array.bytes()});
    if (access == kernel::Access::storage_buffer)
      return bindings.push_back(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    windows.back().format = array.is_complex ? VK_FORMAT_R32G32_SFLOAT : VK_FORMAT_R32_SFLOAT;
    bindings.push_back(access == kernel::Access::sampler ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                                                         : VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER);
  };
  for (const kernel::Binding& array : kernel.inputs) add(array, target_.access_of(kernel, windows.size()));
  for (const kernel::Binding& array : kernel.outputs) add(array, kernel::Access::storage_buffer);
  return std::make_unique<VulkanLaunch>(
      Dispatch(queue_, pipeline(source_of(program, launch).text, bindings), windows, kernel.groups.count),
      kernel);
}

}  // namespace argand::device::vulkan
