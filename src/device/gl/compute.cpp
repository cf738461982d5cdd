#include "device/gl/compute.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "device/gl/storage_buffer.hpp"
#include "device/gl/tier.hpp"

namespace argand::device::gl {
namespace {

class Dispatch final : public CompiledKernel {
 public:
  Dispatch(std::shared_ptr<const Shader> shader, std::shared_ptr<const ComputeApi> api, const Launch& launch,
           const kernel::ComputeTarget& target, Index max_groups)
      : shader_(std::move(shader)),
        api_(std::move(api)),
        first_group_(shader_->location(Session(shader_->context()), "first_group")),
        groups_(launch.kernel.groups.count),
        max_groups_(max_groups) {
    const auto add = [&](const kernel::Binding& array, kernel::Access access) {
      windows_.push_back(
          {access, array.is_complex ? rg32f : r32f, launch.offset(windows_.size()), array.bytes()});
    };
    for (const kernel::Binding& array : launch.kernel.inputs)
      add(array, access_of(launch.kernel, windows_.size(), target));
    for (const kernel::Binding& array : launch.kernel.outputs) add(array, kernel::Access::storage_buffer);
  }

  void launch(const GpuBackend& /*queue*/, std::span<const Buffer* const> inputs,
              std::span<Buffer* const> outputs, std::span<const double> parameters) const override {
    if (groups_ == 0) return;
    const Session gl(shader_->context());
    shader_->use(gl, parameters);
    for (unsigned point = 0; point < windows_.size(); ++point) {
      const Buffer& array = point < inputs.size() ? *inputs[point] : *outputs[point - inputs.size()];
      dynamic_cast<const StorageBuffer&>(array).bind(gl, point, windows_[point]);
    }
    for (Index first = 0; first < groups_; first += max_groups_) {
      gl->Uniform1i(first_group_, static_cast<int>(first));
      api_->DispatchCompute(static_cast<unsigned>(std::min(max_groups_, groups_ - first)), 1, 1);
    }
    api_->MemoryBarrier(storage_barrier_bit | image_barrier_bit | texture_fetch_barrier_bit |
                        buffer_update_barrier_bit);
  }

 private:
  std::shared_ptr<const Shader> shader_;
  std::shared_ptr<const ComputeApi> api_;
  int first_group_;
  Index groups_;
  Index max_groups_;
  std::vector<Window> windows_;
};

}  // namespace

ComputeBackend::ComputeBackend(std::shared_ptr<const Context> context)
    : GlBackend(name_of(Tier::compute), std::move(context)), target_{limits_.dialect} {
  const Session gl(*context_);
  api_ = std::make_shared<const ComputeApi>(ComputeApi{gl->driver});
  const auto limit = [&](Enum which) {
    std::int64_t value = 0;
    api_->GetInteger64v(which, &value);
    return value;
  };
  const auto limit_along_x = [&](Enum which) {
    int value = 0;
    api_->GetIntegeri_v(which, 0, &value);
    return Index{value};
  };
  ComputeLimits& most = limits_.compute.emplace();
  most.max_threads = std::min(limit(max_group_invocations), limit_along_x(max_group_size));
  most.shared_bytes = limit(max_compute_shared_size);
  most.max_groups = std::max(most.max_groups, limit_along_x(max_group_count));
  // Some drivers let a size of 2^31 or more wrap round, and shaders count bytes in 32 bits.
  const Index block = limit(max_storage_block_size);
  most.max_binding_bytes = block > 0 ? std::min(block, most.max_buffer_bytes) : most.max_buffer_bytes;
  most.offset_alignment = limit(storage_offset_alignment);
  most.max_bindings = limit(max_compute_storage_blocks);
  if (facts_of(context_->profile()).is_es) return;
  most.has_f64 = true;
  most.offset_alignment = std::max(most.offset_alignment, limit(texture_buffer_offset_alignment));
  target_.max_texels = limit(max_texture_buffer_size);
}

std::unique_ptr<Buffer> ComputeBackend::allocate(ElementType type, const Shape& shape) {
  check_array(limits_, type, shape);
  return std::make_unique<StorageBuffer>(context_, api_,
                                         element_count(shape) * static_cast<Index>(element_bytes(type)));
}

std::unique_ptr<Buffer> ComputeBackend::borrow(Name buffer, Index offset, ElementType type,
                                               const Shape& shape) {
  check_array(limits_, type, shape);
  if (const Index alignment = limits_.compute->offset_alignment; offset < 0 || offset % alignment != 0) {
    fail(ErrorCode::invalid_argument,
         "an offset into a buffer must be 0, {}, {} and so on for this driver, not {}", alignment,
         2 * alignment, offset);
  }
  return std::make_unique<StorageBuffer>(context_, api_, buffer, offset,
                                         element_count(shape) * static_cast<Index>(element_bytes(type)));
}

KernelSource ComputeBackend::source_of(const Program& /*program*/, const Launch& launch) const {
  return {print_compute_shader(launch.kernel, target_), "comp"};
}

std::unique_ptr<CompiledKernel> ComputeBackend::compile(const Program& program, const Launch& launch) {
  return std::make_unique<Dispatch>(shader(source_of(program, launch).text, launch.kernel), api_, launch,
                                    target_, limits_.compute->max_groups);
}

}  // namespace argand::device::gl
