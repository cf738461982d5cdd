#include "device/gl/compute.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "base/error.hpp"

namespace argand::device::gl {
namespace {

/// The part of a buffer that a shader sees, and how.
struct Window {
  kernel::Access access;
  Enum format;
  Index offset;
  Index bytes;

  auto operator<=>(const Window&) const = default;
};

class StorageBuffer final : public Buffer {
 public:
  StorageBuffer(const std::shared_ptr<const Context>& context, std::shared_ptr<const ComputeApi> api,
                Index bytes)
      : context_(context), buffer_(context, Object::Kind::buffer), api_(std::move(api)), bytes_(bytes) {
    const Session gl(*context);
    gl->BindBuffer(storage_buffer, name());
    gl->BufferData(storage_buffer, bytes, nullptr, dynamic_copy);
  }

  void bind(const Session& gl, unsigned point, const Window& window) const {
    if (window.access == kernel::Access::storage_buffer) {
      return api_->BindBufferRange(storage_buffer, point, name(), window.offset, window.bytes);
    }
    const auto [texture, is_new] = textures_.try_emplace(window, context_, Object::Kind::texture);
    gl->ActiveTexture(texture0 + point);
    gl->BindTexture(texture_buffer, texture->second.name());
    if (is_new) {
      const Function<void(Enum, Enum, Name, std::ptrdiff_t, std::ptrdiff_t)> attach(gl->driver,
                                                                                    "glTexBufferRange");
      attach(texture_buffer, window.format, name(), window.offset, window.bytes);
    }
    if (window.access == kernel::Access::image) {
      api_->BindImageTexture(point, texture->second.name(), 0, 0, 0, read_only, window.format);
    }
  }

  void write(const void* elements) override {
    if (bytes_ == 0) return;
    const Session gl(buffer_.context());
    gl->BindBuffer(storage_buffer, name());
    api_->BufferSubData(storage_buffer, 0, bytes_, elements);
  }

  /// ES reads a buffer only by mapping it.
  void read(void* elements) const override {
    if (bytes_ == 0) return;
    const Session gl(buffer_.context());
    gl->BindBuffer(storage_buffer, name());
    const void* mapped = api_->MapBufferRange(storage_buffer, 0, bytes_, map_read_bit);
    if (mapped != nullptr) std::memcpy(elements, mapped, bytes_);
    if (mapped == nullptr || api_->UnmapBuffer(storage_buffer) == 0) {
      fail(ErrorCode::device_failure, "the OpenGL driver lost an array while it was being read");
    }
  }

 private:
  [[nodiscard]] Name name() const { return buffer_.name(); }

  std::shared_ptr<const Context> context_;
  Object buffer_;
  std::shared_ptr<const ComputeApi> api_;
  Index bytes_;
  /// Touched only within a `Session`.
  mutable std::map<Window, Object> textures_;
};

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

  void launch(std::span<const Buffer* const> inputs, std::span<Buffer* const> outputs,
              std::span<const double> parameters) const override {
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

ComputeBackend::ComputeBackend(Profile profile) : GlBackend("gl:compute", profile), target_{limits_.dialect} {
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
  if (profile == Profile::es31) return;
  most.has_f64 = true;
  most.offset_alignment = std::max(most.offset_alignment, limit(texture_buffer_offset_alignment));
  target_.max_texels = limit(max_texture_buffer_size);
}

std::unique_ptr<Buffer> ComputeBackend::allocate(ElementType type, const Shape& shape) {
  check_array(limits_, type, shape);
  return std::make_unique<StorageBuffer>(context_, api_,
                                         element_count(shape) * static_cast<Index>(element_bytes(type)));
}

std::unique_ptr<CompiledKernel> ComputeBackend::compile(const Program& /*program*/, const Launch& launch) {
  return std::make_unique<Dispatch>(shader(print_compute_shader(launch.kernel, target_), launch.kernel), api_,
                                    launch, target_, limits_.compute->max_groups);
}

}  // namespace argand::device::gl
