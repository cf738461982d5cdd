#include "device/gl/interop/borrowed_texture.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "device/gl/interop/copy_shaders.hpp"
#include "device/gl/interop/texture_facts.hpp"
#include "device/gl/raster.hpp"
#include "device/gl/storage_buffer.hpp"
#include "device/gl/texture.hpp"

namespace argand::device::gl {
namespace {

class BorrowedTexture final : public BorrowableBuffer {
 public:
  BorrowedTexture(GlBackend& backend, Name name, ElementType type, const Shape& shape)
      : context_(backend.context()), name_(name), framebuffer_(context_, Object::Kind::framebuffer) {
    const Limits& limits = backend.limits();
    check_array(limits, is_f64(type) ? ElementType::f32 : type, shape);
    const Session gl(*context_);
    int max_size = 0;
    gl->GetIntegerv(max_texture_size, &max_size);
    attach(gl, name, framebuffer_);
    facts_ = inspect_texture(gl, max_size);
    check_texture(facts_, limits, type, shape);
    parameters_ = texture_settings(*gl, gl.host()->version(), name);

    const Index parts = is_complex(type) ? 2 : 1;
    const Index floats = element_count(shape) * parts;
    const TexelLayout theirs{facts_.width, facts_.height, limits.packed ? 1 : facts_.channels};
    texels_ = floats / theirs.channels;
    texture_.emplace(context_, name, framebuffer_.name(),
                     Texture::format_of(facts_.channels, facts_.bits == 8),
                     kernel::Grid{facts_.width, facts_.height}, texels_);
    const kernel::Kernel copy = interface_of_copy(limits.compute.has_value());
    if (limits.compute) {
      gather_ = backend.shader(gathering_shader(limits.dialect, theirs), copy);
      if (facts_.bits == 8) {
        narrow_ = backend.shader(narrowing_shader(limits.dialect), copy);
        bytes_ = backend.allocate(ElementType::f32, {texels_});
      }
    } else {
      const kernel::Grid grid = texture_grid(limits, type, shape);
      const TexelLayout ours = limits.packed ? TexelLayout{grid.width * parts, grid.height, 1}
                                             : TexelLayout{grid.width, grid.height, parts};
      if (ours == theirs && (limits.packed || facts_.bits == 32) && texels_ == facts_.width * facts_.height)
        return;
      gather_ = backend.shader(regrouping_shader(limits.dialect, theirs, ours, floats), copy);
      scatter_ = backend.shader(regrouping_shader(limits.dialect, ours, theirs, floats), copy);
    }
    copy_ = backend.allocate(type, shape);
  }

  void write(const void* elements) override {
    const Session gl(*context_);
    acquire(false).write(elements);
    publish();
  }

  void read(void* elements) const override {
    const Session gl(*context_);
    const_cast<BorrowedTexture*>(this)->acquire(true).read(elements);  // Only the copy changes.
  }

  [[nodiscard]] void* device_data() const override { return address_of(Object::Kind::texture, name_); }

  Buffer& acquire(bool is_read) override {
    const Session gl(*context_);
    attach(gl, name_, framebuffer_);
    if (!is_unchanged(gl, facts_)) {
      fail(ErrorCode::invalid_argument,
           "the texture {} is no longer the {} x {} {} that was borrowed; borrow it again", name_,
           facts_.width, facts_.height, facts_.format());
    }
    gl.host()->take(parameters_);
    if (!copy_) return *texture_;
    if (is_read && scatter_) draw(*gather_, std::array<const Buffer*, 1>{&*texture_}, {}, *copy_);
    if (is_read && !scatter_) gather_to_buffer(gl);
    return *copy_;
  }

  void publish() override {
    if (scatter_) return draw(*scatter_, std::array<const Buffer*, 1>{copy_.get()}, {}, *texture_);
    if (copy_) unpack_from_buffer(Session(*context_));
  }

 private:
  static const StorageBuffer& storage_of(const std::unique_ptr<Buffer>& buffer) {
    return dynamic_cast<const StorageBuffer&>(*buffer);
  }

  /// Runs one of copy_shaders.hpp over all the texels. `bind(first, count)` binds those of one dispatch.
  template <class Bind>
  void dispatch(const Session& gl, const Shader& shader, const Bind& bind) const {
    const ComputeApi& api = storage_of(copy_).api();
    api.MemoryBarrier(all_barrier_bits);  // The caller's shaders may have stored to the texture as an image.
    for (Index first = 0; first < texels_; first += texels_per_dispatch) {
      const Index count = std::min(texels_per_dispatch, texels_ - first);
      shader.use(gl, std::array{static_cast<double>(first), static_cast<double>(count)});
      bind(first, count);
      api.DispatchCompute(static_cast<unsigned>(divide_up(count, texels_per_group)), 1, 1);
    }
    api.MemoryBarrier(all_barrier_bits);
  }

  static void bind_texels(unsigned point, const StorageBuffer& buffer, Index texel_bytes, Index first,
                          Index count) {
    buffer.api().BindBufferRange(storage_buffer, point, buffer.name(), first * texel_bytes,
                                 count * texel_bytes);
  }

  void gather_to_buffer(const Session& gl) const {
    dispatch(gl, *gather_, [&](Index first, Index count) {
      texture_->bind_as_input(gl, 0);
      bind_texels(1, storage_of(copy_), facts_.channels * Index{sizeof(float)}, first, count);
    });
  }

  /// ES has no images with two channels, so this is a transfer of pixels, which stays on the GPU too.
  void unpack_from_buffer(const Session& gl) const {
    if (narrow_) {
      dispatch(gl, *narrow_, [&](Index first, Index count) {
        bind_texels(0, storage_of(copy_), 4 * Index{sizeof(float)}, first, count);
        bind_texels(1, storage_of(bytes_), 4, first, count);
      });
    }
    storage_of(copy_).api().MemoryBarrier(all_barrier_bits);
    gl->BindBuffer(unpack_buffer, storage_of(narrow_ ? bytes_ : copy_).name());
    texture_->write_from(gl, 0);
    gl->BindBuffer(unpack_buffer, 0);
  }

  std::shared_ptr<const Context> context_;
  Name name_;
  Object framebuffer_;
  TextureFacts facts_;
  Index texels_ = 0;
  Settings parameters_;
  std::optional<Texture> texture_;
  /// Null if kernels use the texture itself.
  std::unique_ptr<Buffer> copy_;
  std::shared_ptr<const Shader> gather_;
  /// Null also if the copy is a storage buffer.
  std::shared_ptr<const Shader> scatter_;
  /// Null unless a storage buffer goes to RGBA8, since ES transfers only bytes to that.
  std::shared_ptr<const Shader> narrow_;
  std::unique_ptr<Buffer> bytes_;
};

}  // namespace

std::unique_ptr<BorrowableBuffer> borrow_texture(GlBackend& backend, Name texture, ElementType type,
                                                 const Shape& shape) {
  return std::make_unique<BorrowedTexture>(backend, texture, type, shape);
}

}  // namespace argand::device::gl
