// A normal number changes format in integer arithmetic: subtract the difference of the biases, add just under
// half a unit (and the last kept bit, for ties to even), and shift. A carry out of the mantissa raises the
// exponent, as it should. A subnormal result is rounded by the processor itself, by adding a float whose last
// place is the format's smallest step.
#include "pack/short_float.hpp"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pack/short_float.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace argand::pack::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::ScalableTag<std::int32_t>;
using Words = hn::Vec<WordTag>;

constexpr int float_mantissa_bits = 23;
constexpr int float_bias = 127;
constexpr std::int32_t float_infinity = 0x7f800000;

Words all(std::int32_t value) { return hn::Set(WordTag(), value); }
auto as_floats(Words words) { return hn::BitCast(hn::RebindToFloat<WordTag>(), words); }

/// The float 2^exponent in each lane.
Words power_of_two(int exponent) { return all((exponent + float_bias) << float_mantissa_bits); }

/// Exchanges the first and third byte of each lane and clears the fourth: a number to R, G, B, or back.
Words reverse_three_bytes(Words words) {
  return hn::Or(hn::Or(hn::And(hn::ShiftRight<16>(words), all(0xff)), hn::And(words, all(0xff00))),
                hn::ShiftLeft<16>(hn::And(words, all(0xff))));
}

/// Maps `count` words of any alignment through `convert`.
template <class Convert>
HWY_INLINE void convert_words(const void* source, std::size_t count, void* target, const Convert& convert) {
  const auto* from = static_cast<const std::uint8_t*>(source);
  auto* to = static_cast<std::uint8_t*>(target);
  const auto convert_part = [&](std::size_t offset, std::size_t bytes) HWY_ATTR {
    HWY_ALIGN std::int32_t words[hn::MaxLanes(WordTag())] = {};
    std::memcpy(words, from + offset, bytes);
    hn::Store(convert(hn::Load(WordTag(), words)), WordTag(), words);
    std::memcpy(to + offset, words, bytes);
  };
  const std::size_t total = count * texel_bytes;
  std::size_t done = 0;
  for (; done + sizeof(Words) <= total; done += sizeof(Words)) convert_part(done, sizeof(Words));
  if (done < total) convert_part(done, total - done);
}

[[gnu::flatten]] std::int64_t encode_floats(const Layout& layout, const float* values, std::size_t count,
                                            std::uint8_t* texels) {
  const int dropped = float_mantissa_bits - layout.mantissa_bits;
  const Words rebias =
      all(((float_bias - layout.bias()) << float_mantissa_bits) - ((1 << (dropped - 1)) - 1));
  const Words smallest_normal = power_of_two(1 - layout.bias());
  const Words aligner = power_of_two(1 - layout.bias() + dropped);
  const Words infinity = all(layout.top_exponent() << layout.mantissa_bits);
  const Words largest = hn::Sub(infinity, all(1));
  const Words quiet = all(1 << (layout.mantissa_bits - 1));
  const Words mantissa_mask = all((1 << layout.mantissa_bits) - 1);

  std::int64_t clamped = 0;
  convert_words(values, count, texels, [&](Words bits) HWY_ATTR {
    const Words magnitude = hn::And(bits, all(INT32_MAX));
    const Words kept = hn::ShiftRightSame(magnitude, dropped);
    const Words normal =
        hn::ShiftRightSame(hn::Add(hn::Sub(magnitude, rebias), hn::And(kept, all(1))), dropped);
    const Words subnormal =
        hn::Sub(hn::BitCast(WordTag(), hn::Add(as_floats(magnitude), as_floats(aligner))), aligner);
    const Words rounded = hn::IfThenElse(hn::Lt(magnitude, smallest_normal), subnormal, normal);

    const auto finite = hn::Lt(magnitude, all(float_infinity));
    clamped += static_cast<std::int64_t>(hn::CountTrue(WordTag(), hn::And(finite, hn::Gt(rounded, largest))));
    const Words payload = hn::IfThenElseZero(hn::Gt(magnitude, all(float_infinity)),
                                             hn::Or(hn::And(kept, mantissa_mask), quiet));
    const Words number = hn::IfThenElse(finite, hn::Min(rounded, largest), hn::Or(infinity, payload));

    const Words sign = hn::And(hn::ShiftRight<8>(bits), all(0x800000));
    return hn::Or(reverse_three_bytes(hn::Or(sign, number)), all(~0xffffff));
  });
  return clamped;
}

[[gnu::flatten]] void decode_floats(const Layout& layout, const std::uint8_t* texels, std::size_t count,
                                    float* values) {
  const int dropped = float_mantissa_bits - layout.mantissa_bits;
  const Words rebias = all((float_bias - layout.bias()) << float_mantissa_bits);
  const Words smallest_normal = all(1 << layout.mantissa_bits);
  const Words aligner = power_of_two(1 - layout.bias() + dropped);
  const Words infinity = all(layout.top_exponent() << layout.mantissa_bits);

  convert_words(texels, count, values, [&](Words texel) HWY_ATTR {
    const Words bits = reverse_three_bytes(texel);
    const Words number = hn::And(bits, all(0x7fffff));
    const Words widened = hn::ShiftLeftSame(number, dropped);
    const Words subnormal =
        hn::BitCast(WordTag(), hn::Sub(as_floats(hn::Or(aligner, number)), as_floats(aligner)));
    const Words finite = hn::IfThenElse(hn::Lt(number, smallest_normal), subnormal, hn::Add(widened, rebias));
    const Words magnitude =
        hn::IfThenElse(hn::Lt(number, infinity), finite, hn::Or(widened, all(float_infinity)));
    return hn::Or(magnitude, hn::ShiftLeft<8>(hn::And(bits, all(0x800000))));
  });
}

}  // namespace
}  // namespace argand::pack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argand::pack {

static_assert(std::endian::native == std::endian::little, "texels are read as little-endian words");

HWY_EXPORT(encode_floats);
HWY_EXPORT(decode_floats);

std::int64_t encode_short_floats(const Layout& layout, const float* values, std::size_t count,
                                 std::uint8_t* texels) {
  return HWY_DYNAMIC_DISPATCH(encode_floats)(layout, values, count, texels);
}

void decode_short_floats(const Layout& layout, const std::uint8_t* texels, std::size_t count, float* values) {
  HWY_DYNAMIC_DISPATCH(decode_floats)(layout, texels, count, values);
}

}  // namespace argand::pack
#endif
