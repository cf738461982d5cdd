#pragma once

#include "device/vulkan/backend.hpp"

namespace argand::device::vulkan {

/// The host's storage image as an array. Kernels work on a buffer, which a shader fills from it or empties
/// into it. Throws `Error` if the format, the type and the shape do not fit each other.
std::unique_ptr<Buffer> borrow_image(VulkanBackend& backend, VkImageView view, int format, ElementType type,
                                     const Shape& shape);

}  // namespace argand::device::vulkan
