// A layer of an array texture goes through a 2-D texture of the same format, which is borrowed in its place.
#include "base/error.hpp"
#include "device/gl/interop/borrowed_texture.hpp"
#include "device/gl/interop/texture_facts.hpp"
#include "device/gl/texture.hpp"

namespace argand::device::gl {
namespace {

constexpr Enum texture_2d_array = 0x8C1A, texture_binding_2d_array = 0x8C1D;

/// Binds an array texture to unit 0 while it lives.
class ArrayBinding {
 public:
  ArrayBinding(const Session& gl, Name texture) : gl_(gl) {
    if (gl->IsTexture(texture) == 0)
      fail(ErrorCode::invalid_argument, "{} is not the name of a texture in this context", texture);
    gl->ActiveTexture(texture0);
    gl->GetIntegerv(texture_binding_2d_array, &previous_);
    gl->BindTexture.unchecked(texture_2d_array, texture);
    if (gl->driver.take_error() != 0)
      fail(ErrorCode::invalid_argument, "the texture {} is not a GL_TEXTURE_2D_ARRAY", texture);
  }
  ArrayBinding(const ArrayBinding&) = delete;
  ArrayBinding& operator=(const ArrayBinding&) = delete;
  ~ArrayBinding() { gl_->BindTexture.unchecked(texture_2d_array, static_cast<Name>(previous_)); }

 private:
  const Session& gl_;
  int previous_ = 0;
};

class BorrowedLayer final : public BorrowableBuffer {
 public:
  BorrowedLayer(GlBackend& backend, Name name, int layer, ElementType type, const Shape& shape)
      : context_(backend.context()),
        name_(name),
        layer_(layer),
        framebuffer_(context_, Object::Kind::framebuffer),
        flat_(context_, Object::Kind::texture) {
    const Session gl(*context_);
    if (!gl.host()->version().has(30, 30)) fail(ErrorCode::unsupported, "OpenGL ES 2 has no array textures");
    int max_size = 0;
    gl->GetIntegerv(max_texture_size, &max_size);
    attach_layer(gl);
    facts_ = inspect_attachment(gl, max_size);
    if (facts_.bits == 0)
      fail(ErrorCode::invalid_argument, "the texture {} has no layer {} in a format that can hold an array",
           name, layer);
    const Texture::Format format = Texture::format_of(facts_.channels, facts_.bits == 8);
    gl->BindTexture(texture_2d, flat_.name());
    gl->TexImage2D(texture_2d, 0, facts_.internal_format(), width(), height(), 0, format.channels,
                   format.channel_type, nullptr);
    inner_ = borrow_texture(backend, flat_.name(), type, shape);
  }

  void write(const void* elements) override {
    const Session gl(*context_);
    acquire(false).write(elements);
    publish();
  }

  void read(void* elements) const override {
    const Session gl(*context_);
    const_cast<BorrowedLayer*>(this)->acquire(true).read(elements);  // Only the copies change.
  }

  /// Each borrowing has copies of its own, so two of one layer may be any two operands.
  [[nodiscard]] void* device_data() const override { return inner_->device_data(); }

  /// It copies even for a write, which may leave the end of the last row alone.
  Buffer& acquire(bool is_read) override {
    const Session gl(*context_);
    attach_layer(gl);
    if (!has_format(gl, facts_))
      fail(ErrorCode::invalid_argument,
           "the texture {} is no longer the {} that was borrowed; borrow it again", name_, facts_.format());
    if (gl.host()->version().has(42, 31)) Function<void(unsigned)>(gl->driver, "glMemoryBarrier")(~0U);
    gl->BindTexture(texture_2d, flat_.name());
    Function<void(Enum, int, int, int, int, int, int, int)>(gl->driver, "glCopyTexSubImage2D")(
        texture_2d, 0, 0, 0, 0, 0, width(), height());
    return inner_->acquire(is_read);
  }

  void publish() override {
    const Session gl(*context_);
    inner_->publish();
    attach(gl, flat_.name(), framebuffer_);
    const ArrayBinding binding(gl, name_);
    Function<void(Enum, int, int, int, int, int, int, int, int)>(gl->driver, "glCopyTexSubImage3D")(
        texture_2d_array, 0, 0, 0, layer_, 0, 0, width(), height());
  }

 private:
  [[nodiscard]] int width() const { return static_cast<int>(facts_.width); }
  [[nodiscard]] int height() const { return static_cast<int>(facts_.height); }

  void attach_layer(const Session& gl) const {
    const ArrayBinding binding(gl, name_);
    gl->BindFramebuffer(framebuffer_target, framebuffer_.name());
    Function<void(Enum, Enum, Name, int, int)>(gl->driver, "glFramebufferTextureLayer")
        .unchecked(framebuffer_target, color_attachment0, name_, 0, layer_);
    if (gl->driver.take_error() != 0)
      fail(ErrorCode::invalid_argument, "the texture {} has no layer {}", name_, layer_);
  }

  std::shared_ptr<const Context> context_;
  Name name_;
  int layer_;
  Object framebuffer_;
  Object flat_;
  TextureFacts facts_;
  std::unique_ptr<BorrowableBuffer> inner_;
};

}  // namespace

std::unique_ptr<BorrowableBuffer> borrow_layer(GlBackend& backend, Name texture, int layer, ElementType type,
                                               const Shape& shape) {
  return std::make_unique<BorrowedLayer>(backend, texture, layer, type, shape);
}

}  // namespace argand::device::gl
