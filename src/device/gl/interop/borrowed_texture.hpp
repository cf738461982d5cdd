#pragma once

#include "device/gl/backend.hpp"

namespace argand::device::gl {

/// A texture of the caller's as an array. Kernels use it directly if it is laid out as their own textures
/// are. Otherwise they use a second array, which is filled from the texture before and copied to it
/// afterwards. Throws `Error` if its format or size does not suit the array.
std::unique_ptr<BorrowableBuffer> borrow_texture(GlBackend& backend, Name texture, ElementType type,
                                                 const Shape& shape);

/// The same for one layer of an array texture.
std::unique_ptr<BorrowableBuffer> borrow_layer(GlBackend& backend, Name texture, int layer, ElementType type,
                                               const Shape& shape);

}  // namespace argand::device::gl
