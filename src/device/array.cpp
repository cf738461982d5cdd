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

}  // namespace

Storage::Storage(const Device& device, ElementType type, const Shape& shape)
    : Storage(device, type, shape, device::Backend::of(device).allocate(type, shape)) {}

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
  if (is_row_major(shape, strides)) return buffer().write(data);
  const std::size_t bytes = device::element_bytes(type_);
  AlignedArray<std::byte> gathered(element_count(shape) * static_cast<Index>(bytes));
  copy_strided(shape, bytes, data, strides, gathered.data(), row_major_strides(shape));
  buffer().write(gathered.data());
}

void Storage::read(void* data, const Shape& shape, const Strides& strides) const {
  check_host_array(shape_, data, shape);
  if (is_row_major(shape, strides)) return buffer().read(data);
  const std::size_t bytes = device::element_bytes(type_);
  AlignedArray<std::byte> gathered(element_count(shape) * static_cast<Index>(bytes));
  buffer().read(gathered.data());
  copy_strided(shape, bytes, gathered.data(), row_major_strides(shape), data, strides);
}

}  // namespace argand::detail
