#include "device/vulkan/image.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace argand::device::vulkan {
namespace {

struct FloatFormat {
  int format;
  std::uint32_t channels;
  bool is_half;
};

constexpr FloatFormat float_formats[]{
    {VK_FORMAT_R32_SFLOAT, 1, false},          {VK_FORMAT_R32G32_SFLOAT, 2, false},
    {VK_FORMAT_R32G32B32A32_SFLOAT, 4, false}, {VK_FORMAT_R16_SFLOAT, 1, true},
    {VK_FORMAT_R16G16_SFLOAT, 2, true},        {VK_FORMAT_R16G16B16A16_SFLOAT, 4, true}};

Dispatch copier(VulkanBackend& backend, kernel::ImageCopy copy, bool to_image) {
  copy.to_image = to_image;
  const Index texels = copy.width * copy.height;
  return {backend.queue(),
          backend.pipeline(print_spirv(copy),
                           {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}),
          {{0, 0}, {0, texels * copy.channels * Index{sizeof(float)}}},
          divide_up(texels, kernel::ImageCopy::threads)};
}

class BorrowedImage final : public BorrowableBuffer {
 public:
  BorrowedImage(VulkanBackend& backend, VkImageView view, const kernel::ImageCopy& copy,
                std::unique_ptr<Buffer> buffer)
      : queue_(backend.queue()),
        image_(std::make_shared<Resource>(Resource{.image = view})),
        buffer_(std::move(buffer)),
        from_image_(copier(backend, copy, false)),
        to_image_(copier(backend, copy, true)) {}

  void write(const void* elements) override {
    buffer_->write(elements);
    queue_->enclose([this] { publish(); });
  }

  void read(void* elements) const override {
    queue_->check_can_copy();
    queue_->enclose([this] { run(from_image_); });
    buffer_->read(elements);
  }

  Buffer& acquire(bool is_read) override {
    if (is_read) run(from_image_);
    return *buffer_;
  }

  void publish() override { run(to_image_); }

 private:
  void run(const Dispatch& dispatch) const {
    const std::scoped_lock lock(turn_);
    dispatch.record(std::array{&image_, &static_cast<const DeviceBuffer&>(*buffer_).resource()}, {});
  }

  std::shared_ptr<Queue> queue_;
  SharedResource image_;
  std::unique_ptr<Buffer> buffer_;
  /// Several plans may read it at once.
  mutable std::mutex turn_;
  Dispatch from_image_;
  Dispatch to_image_;
};

}  // namespace

std::unique_ptr<Buffer> borrow_image(VulkanBackend& backend, VkImageView view, int format, ElementType type,
                                     const Shape& shape) {
  if (view == VK_NULL_HANDLE) fail(ErrorCode::invalid_argument, "the image view is null");
  const FloatFormat* known = std::ranges::find(float_formats, format, &FloatFormat::format);
  if (known == std::end(float_formats))
    fail(ErrorCode::invalid_argument, "the VkFormat {} is not R, RG or RGBA of 32-bit or 16-bit SFLOAT",
         format);
  if (number_of(type) != ElementType::f32)
    fail(ErrorCode::invalid_argument, "an image is borrowed as float or std::complex<float>, and not as {}",
         name_of(type));
  const Index in_a_texel = known->channels / (is_complex(type) ? 2 : 1);
  if (in_a_texel == 0)
    fail(ErrorCode::invalid_argument, "an image of one channel cannot hold complex numbers");
  const bool fits = shape.size() == 3 ? shape[2] == in_a_texel : shape.size() == 2 && in_a_texel == 1;
  if (!fits || element_count(shape) == 0) {
    fail(ErrorCode::invalid_argument, "such an image has the shape (height, width{}), and not {}",
         in_a_texel == 1 ? "" : fmt::format(", {}", in_a_texel), to_string(shape));
  }
  const Index bytes = element_count(shape) * static_cast<Index>(element_bytes(type));
  if (const Index most = backend.limits().compute->max_binding_bytes; bytes > most)
    fail(ErrorCode::unsupported, "the image needs {} bytes in one storage buffer, and the device allows {}",
         bytes, most);
  return std::make_unique<BorrowedImage>(
      backend, view, kernel::ImageCopy{shape[1], shape[0], known->channels, known->is_half, false},
      backend.allocate(type, shape));
}

}  // namespace argand::device::vulkan
