#include "device/gl/storage_buffer.hpp"

#include <cstring>

#include "base/error.hpp"

namespace argand::device::gl {
namespace {

/// Shaders take narrow numbers out of words of four bytes.
Index whole_words(Index bytes) { return round_up(bytes, 4); }

}  // namespace

StorageBuffer::StorageBuffer(const std::shared_ptr<const Context>& context,
                             std::shared_ptr<const ComputeApi> api, Index bytes)
    : context_(context), buffer_(context, Object::Kind::buffer), api_(std::move(api)), bytes_(bytes) {
  const Session gl(*context);
  bind_whole(gl);
  gl->BufferData(storage_buffer, whole_words(bytes), nullptr, dynamic_copy);
}

StorageBuffer::StorageBuffer(const std::shared_ptr<const Context>& context,
                             std::shared_ptr<const ComputeApi> api, Name borrowed, Index offset, Index bytes)
    : context_(context),
      buffer_(context, borrowed),
      api_(std::move(api)),
      is_borrowed_(true),
      offset_(offset),
      bytes_(bytes) {
  bind_whole(Session(*context));
}

void StorageBuffer::bind_whole(const Session& gl) const {
  if (is_borrowed_ && gl->IsBuffer(name()) == 0)
    fail(ErrorCode::invalid_argument, "{} is not the name of a buffer in this context", name());
  gl->BindBuffer(storage_buffer, name());
  if (!is_borrowed_) return;

  constexpr Enum size = 0x8764, is_mapped = 0x88BC, access_flags = 0x911F, persistent_bit = 0x40;
  const auto parameter = [&](Enum which) {
    std::int64_t value = 0;
    api_->GetBufferParameteri64v(storage_buffer, which, &value);
    return value;
  };
  if (parameter(size) - offset_ < whole_words(bytes_)) {
    fail(ErrorCode::invalid_argument, "the buffer {} has {} bytes, but the array needs {} from byte {} on",
         name(), parameter(size), whole_words(bytes_), offset_);
  }
  if (parameter(is_mapped) != 0 && (parameter(access_flags) & persistent_bit) == 0)
    fail(ErrorCode::invalid_argument, "the buffer {} is mapped; unmap it first", name());
  api_->MemoryBarrier(all_barrier_bits);
}

void StorageBuffer::bind(const Session& gl, unsigned point, const Window& window) const {
  const Index start = offset_ + window.offset;
  const auto bind_as_texture = [&] {
    const auto [texture, is_new] = textures_.try_emplace(window, context_, Object::Kind::texture);
    gl->ActiveTexture(texture0 + point);
    gl->BindTexture(texture_buffer, texture->second.name());
    if (is_new) {
      const Function<void(Enum, Enum, Name, std::ptrdiff_t, std::ptrdiff_t)> attach(gl->driver,
                                                                                    "glTexBufferRange");
      attach(texture_buffer, window.format, name(), start, window.bytes);
    }
    return texture->second.name();
  };
  switch (window.access) {
    case kernel::Access::storage_buffer:
      api_->BindBufferRange(storage_buffer, point, name(), start, window.bytes);
      break;
    case kernel::Access::image:
      api_->BindImageTexture(point, bind_as_texture(), 0, 0, 0, read_only, window.format);
      break;
    case kernel::Access::sampler:
      bind_as_texture();
      break;
  }
}

void StorageBuffer::write(const void* elements) {
  if (bytes_ == 0) return;
  const Session gl(*context_);
  if (is_borrowed_) {
    StorageBuffer staged(context_, api_, bytes_);
    staged.write(elements);
    return staged.copy_to(gl, *this);
  }
  bind_whole(gl);
  api_->BufferSubData(storage_buffer, offset_, bytes_, elements);
}

/// ES reads a buffer only by mapping it.
void StorageBuffer::read(void* elements) const {
  if (bytes_ == 0) return;
  const Session gl(*context_);
  if (is_borrowed_) {
    const StorageBuffer staged(context_, api_, bytes_);
    copy_to(gl, staged);
    return staged.read(elements);
  }
  bind_whole(gl);
  const void* mapped = api_->MapBufferRange(storage_buffer, offset_, bytes_, map_read_bit);
  if (mapped != nullptr) std::memcpy(elements, mapped, bytes_);
  if (mapped == nullptr || api_->UnmapBuffer(storage_buffer) == 0) {
    fail(ErrorCode::device_failure, "the OpenGL driver lost an array while it was being read");
  }
  gl.check_not_reset();
}

void StorageBuffer::copy_to(const Session& gl, const StorageBuffer& target) const {
  target.bind_whole(gl);
  bind_whole(gl);
  gl->BindBuffer(unpack_buffer, target.name());
  api_->CopyBufferSubData(storage_buffer, unpack_buffer, offset_, target.offset_, bytes_);
  gl->BindBuffer(unpack_buffer, 0);
}

void* StorageBuffer::device_data() const {
  return is_borrowed_ ? address_of(Object::Kind::buffer, name(), offset_) : nullptr;
}

Buffer& StorageBuffer::acquire(bool /*is_read*/) {
  if (is_borrowed_) bind_whole(Session(*context_));
  return *this;
}

/// The caller may use the buffer for anything next.
void StorageBuffer::publish() {
  if (is_borrowed_) api_->MemoryBarrier(all_barrier_bits);
}

}  // namespace argand::device::gl
