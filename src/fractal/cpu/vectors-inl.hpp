// The formulas over SIMD vectors. Like formula-inl.hpp it has no guard, and is included inside a namespace.

namespace hn = hwy::HWY_NAMESPACE;

template <class Vector>
HWY_INLINE Vector mul_add(Vector a, Vector b, Vector c) {
  return hn::MulAdd(a, b, c);
}

template <class Vector>
HWY_INLINE Vector neg_mul_add(Vector a, Vector b, Vector c) {
  return hn::NegMulAdd(a, b, c);
}

template <class Vector>
HWY_INLINE Vector negated_if_negative(Vector a, Vector sign) {
  return hn::Xor(a, hn::And(sign, hn::SignBit(hn::DFromV<Vector>())));
}

/// A bit for each lane, of which there are at most 16.
template <class Tag>
HWY_INLINE std::uint32_t bits_of_mask(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0] + 256U * bytes[1];
}

#include "fractal/formula/formula-inl.hpp"
