// What the SIMD codecs share. Highway includes this once for each instruction set.
#if defined(ARGAND_PACK_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ARGAND_PACK_VECTORS_INL
#undef ARGAND_PACK_VECTORS_INL
#else
#define ARGAND_PACK_VECTORS_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace argand::pack::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "texels are read as little-endian words");

inline constexpr std::int32_t opaque_alpha = ~0xffffff;

/// How many elements ahead the source is asked for: memory's latency against the room in L1.
inline constexpr std::size_t prefetch_distance = 512;

/// For `TableLookupBytesOr0`: reverses the low 16 or 24 bits' bytes in each word, and clears the others. That
/// turns a code into R, G and B, or back.
template <class Tag>
HWY_INLINE hn::Vec<Tag> byte_reversal(Tag tag, int bits) {
  const auto first_byte = hn::Mul(hn::And(hn::Iota(tag, 0), hn::Set(tag, 3)), hn::Set(tag, 0x04040404));
  return hn::Add(first_byte, hn::Set(tag, static_cast<std::int32_t>(bits == 24 ? 0x80000102 : 0x80800001)));
}

/// As a cast does. Highway's plain C++ stops at the largest float, where the processors go on to infinity.
template <class Doubles>
HWY_INLINE auto to_floats(Doubles values) {
  constexpr hn::DFromV<Doubles> doubles;
  constexpr hn::Rebind<float, decltype(doubles)> floats;
  if constexpr (HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128) {
    const auto overflows = hn::Ge(hn::Abs(values), hn::Set(doubles, 0x1.ffffffp127));
    const auto factor = hn::IfThenElse(overflows, hn::Set(doubles, 2), hn::Set(doubles, 1));
    return hn::Mul(hn::DemoteTo(floats, values), hn::DemoteTo(floats, factor));
  } else {
    return hn::DemoteTo(floats, values);
  }
}

/// Maps `count` elements of any alignment through `convert`, a vector at a time. The last vector is filled up
/// with set bits: as a number that is NaN, which is never out of range.
template <class FromTag, class ToTag, class Convert>
HWY_INLINE void map_vectors(FromTag from_tag, const void* source, ToTag to_tag, void* target,
                            std::size_t count, const Convert& convert) {
  using From = hn::TFromD<FromTag>;
  using To = hn::TFromD<ToTag>;
  constexpr std::size_t lanes = hn::MaxLanes(FromTag());
  const auto* from = static_cast<const From*>(source);
  auto* to = static_cast<To*>(target);
  const std::size_t whole = count / lanes * lanes;
  const auto map = [&](std::size_t i)
                       HWY_ATTR { hn::StoreU(convert(hn::LoadU(from_tag, from + i)), to_tag, to + i); };
  constexpr std::size_t line = std::max<std::size_t>(64 / sizeof(From), lanes);
  std::size_t done = 0;
  for (; done + prefetch_distance < whole; done += line) {
    hwy::Prefetch(from + done + prefetch_distance);
    for (std::size_t i = 0; i < line; i += lanes) map(done + i);
  }
  for (; done < whole; done += lanes) map(done);
  if (whole == count) return;
  From last_from[lanes];
  To last_to[lanes];
  std::memset(last_from, 0xff, sizeof last_from);
  std::memcpy(last_from, from + whole, (count - whole) * sizeof(From));
  hn::StoreU(convert(hn::LoadU(from_tag, last_from)), to_tag, last_to);
  std::memcpy(to + whole, last_to, (count - whole) * sizeof(To));
}

}  // namespace argand::pack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
