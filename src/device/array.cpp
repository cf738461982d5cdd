#include "argand/array.hpp"

#include "base/error.hpp"
#include "base/layout.hpp"
#include "base/memory.hpp"
#include "device/backend.hpp"

namespace argand::detail {
namespace {

void check_host_array(const Shape& expected, const void* data, const Shape& shape) {
  if (shape != expected) {
    fail(ErrorCode::invalid_argument, "the view has the shape {}, but the array has {}", to_string(shape),
         to_string(expected));
  }
  if (data == nullptr && element_count(shape) > 0)
    fail(ErrorCode::invalid_argument, "the view's data is null");
}

std::unique_ptr<device::Buffer> allocate_held(device::Backend& backend, ElementType type,
                                              const Shape& shape) {
  return backend.allocate(backend.held_type(type), shape);
}

AlignedArray<std::byte> room_for(const Shape& shape, ElementType type) {
  return AlignedArray<std::byte>(element_count(shape) * static_cast<Index>(device::element_bytes(type)));
}

AlignedArray<std::byte> converted(const AlignedArray<std::byte>& elements, ElementType from, ElementType to) {
  const kernel::StorageType& source = device::storage_of(from);
  const kernel::StorageType& target = device::storage_of(to);
  const Index numbers = elements.size() / source.bytes;
  AlignedArray<std::byte> result(numbers * target.bytes);
  for (Index i = 0; i < numbers; ++i)
    target.write(&result[i * target.bytes], source.read(&elements[i * source.bytes]));
  return result;
}

}  // namespace

Storage::Storage(const Device& device, ElementType type, const Shape& shape)
    : Storage(device, type, shape, allocate_held(device::Backend::of(device), type, shape)) {}

Storage::Storage(const Device& device, ElementType type, const Shape& shape,
                 std::unique_ptr<device::Buffer> buffer)
    : device_(device), type_(type), shape_(shape), buffer_(std::move(buffer)) {}

Storage::Storage(Storage&&) noexcept = default;
Storage& Storage::operator=(Storage&&) noexcept = default;
Storage::~Storage() = default;

device::Buffer& Storage::buffer() const {
  if (!buffer_) fail(ErrorCode::invalid_argument, "the array was moved from");
  return *buffer_;
}

void Storage::write(const void* data, const Shape& shape, const Strides& strides) {
  check_host_array(shape_, data, shape);
  device::Buffer& target = buffer();
  const ElementType held = device::Backend::of(device_).held_type(type_);
  if (held == type_ && is_row_major(shape, strides)) return target.write(data);
  AlignedArray<std::byte> gathered = room_for(shape, type_);
  copy_strided(shape, device::element_bytes(type_), data, strides, gathered.data(), row_major_strides(shape));
  if (held != type_) gathered = converted(gathered, type_, held);
  target.write(gathered.data());
}

void Storage::read(void* data, const Shape& shape, const Strides& strides) const {
  check_host_array(shape_, data, shape);
  const device::Buffer& source = buffer();
  const ElementType held = device::Backend::of(device_).held_type(type_);
  if (held == type_ && is_row_major(shape, strides)) return source.read(data);
  AlignedArray<std::byte> gathered = room_for(shape, held);
  source.read(gathered.data());
  if (held != type_) gathered = converted(gathered, held, type_);
  copy_strided(shape, device::element_bytes(type_), gathered.data(), row_major_strides(shape), data, strides);
}

}  // namespace argand::detail
