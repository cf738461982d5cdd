// A normal number changes format in integer arithmetic: subtract the difference of the biases, add just under
// half a unit (and the last kept bit, for ties to even), and shift. A carry out of the mantissa raises the
// exponent, as it should. A subnormal result, and any double, is rounded by the processor itself, by adding
// an "aligner": a number whose last place is the format's step there.
#if defined(ARGAND_PACK_FLOAT_CODEC_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ARGAND_PACK_FLOAT_CODEC_INL
#undef ARGAND_PACK_FLOAT_CODEC_INL
#else
#define ARGAND_PACK_FLOAT_CODEC_INL
#endif

#include <span>

#include "pack/layout.hpp"
#include "pack/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace argand::pack::HWY_NAMESPACE::floating {
namespace {

constexpr hn::ScalableTag<std::int32_t> words;
using Words = hn::Vec<decltype(words)>;

constexpr int float_mantissa_bits = 23;
constexpr int float_bias = 127;
constexpr std::int32_t float_infinity = 0x7f800000;

Words all(std::int32_t value) { return hn::Set(words, value); }
auto as_floats(Words bits) { return hn::BitCast(hn::RebindToFloat<decltype(words)>(), bits); }

/// The float 2^exponent in each lane.
Words power_of_two(int exponent) { return all((exponent + float_bias) << float_mantissa_bits); }

/// With a float's own exponent, subnormals need no other path than normal numbers.
bool shifts_subnormals(const FloatLayout& layout) { return layout.bias() == float_bias; }

[[gnu::flatten]] std::int64_t shorten(const FloatLayout& layout, std::span<const float> values,
                                      std::uint8_t* texels) {
  const int dropped = float_mantissa_bits - layout.mantissa_bits;
  const Words shift = all(dropped);
  const Words sign_shift = all(32 - layout.bits());
  const Words rebias =
      all(((float_bias - layout.bias()) << float_mantissa_bits) - ((1 << (dropped - 1)) - 1));
  const Words smallest_normal = shifts_subnormals(layout) ? all(0) : power_of_two(1 - layout.bias());
  const Words aligner = power_of_two(1 - layout.bias() + dropped);
  const Words infinity = all(layout.infinity_code());
  const Words largest = all(layout.infinity_code() - 1);
  const Words nan = all(layout.nan_code());
  const Words mantissa_mask = all((1 << layout.mantissa_bits) - 1);
  const Words to_channels = byte_reversal(words, layout.bits());

  std::size_t clamped = 0;
  map_vectors(words, values.data(), words, texels, values.size(), [&](Words bits) HWY_ATTR {
    const Words magnitude = hn::And(bits, all(INT32_MAX));
    const Words kept = magnitude >> shift;
    const Words normal = hn::Add(hn::Sub(magnitude, rebias), hn::And(kept, all(1))) >> shift;
    const Words subnormal =
        hn::Sub(hn::BitCast(words, hn::Add(as_floats(magnitude), as_floats(aligner))), aligner);
    Words code = hn::IfThenElse(hn::Lt(magnitude, smallest_normal), subnormal, normal);

    const auto finite = hn::Lt(magnitude, all(float_infinity));
    const auto in_range = hn::And(finite, hn::Lt(code, infinity));
    if (!hn::AllTrue(words, in_range)) {
      clamped += hn::CountTrue(words, hn::AndNot(in_range, finite));
      const Words special = hn::IfThenElse(hn::Gt(magnitude, all(float_infinity)),
                                           hn::Or(nan, hn::And(kept, mantissa_mask)), infinity);
      code = hn::IfThenElse(finite, hn::Min(code, largest), special);
    }
    // The shift smears the sign over bits that the reversal drops.
    code = hn::Or(code, hn::Xor(bits, magnitude) >> sign_shift);
    return hn::Or(hn::TableLookupBytesOr0(code, to_channels), all(opaque_alpha));
  });
  return static_cast<std::int64_t>(clamped);
}

[[gnu::flatten]] void widen(const FloatLayout& layout, const std::uint8_t* texels, std::span<float> values) {
  const int dropped = float_mantissa_bits - layout.mantissa_bits;
  const Words shift = all(dropped);
  const Words rebias = all((float_bias - layout.bias()) << float_mantissa_bits);
  const Words smallest_normal = all(shifts_subnormals(layout) ? 0 : 1 << layout.mantissa_bits);
  const Words aligner = power_of_two(1 - layout.bias() + dropped);
  const Words infinity = all(layout.infinity_code());
  const Words all_but_sign = all((1 << (layout.bits() - 1)) - 1);
  const Words to_code = byte_reversal(words, layout.bits());

  map_vectors(words, texels, words, values.data(), values.size(), [&](Words texel) HWY_ATTR {
    const Words code = hn::And(hn::TableLookupBytesOr0(texel, to_code), all_but_sign);
    const Words widened = code << shift;
    const Words subnormal = hn::BitCast(words, hn::Sub(as_floats(hn::Or(aligner, code)), as_floats(aligner)));
    const Words finite = hn::IfThenElse(hn::Lt(code, smallest_normal), subnormal, hn::Add(widened, rebias));
    const Words magnitude =
        hn::IfThenElse(hn::Lt(code, infinity), finite, hn::Or(widened, all(float_infinity)));
    return hn::Or(magnitude, hn::ShiftLeft<24>(hn::And(texel, all(0x80))));
  });
}

/// Rounds to the format's values, which floats hold exactly: a double must not be rounded twice.
[[gnu::flatten]] std::int64_t round_doubles(const FloatLayout& layout, std::span<const double> values,
                                            void* rounded) {
  constexpr hn::ScalableTag<double> doubles;
  constexpr hn::Rebind<float, decltype(doubles)> floats;
  const auto infinity = hn::Set(doubles, INFINITY);
  const auto largest = hn::Set(doubles, layout.largest());
  const auto overflow = hn::Set(doubles, layout.overflow());
  const auto smallest_normal = hn::Set(doubles, layout.smallest_normal());
  const auto to_aligner = hn::Set(doubles, std::ldexp(1, 52 - layout.mantissa_bits));

  std::size_t clamped = 0;
  map_vectors(doubles, values.data(), floats, rounded, values.size(), [&](auto value) HWY_ATTR {
    const auto finite = hn::Lt(hn::Abs(value), infinity);
    clamped += hn::CountTrue(doubles, hn::And(finite, hn::Ge(hn::Abs(value), overflow)));
    const auto magnitude = hn::Min(hn::Abs(value), largest);
    const auto aligner = hn::Mul(hn::Max(hn::And(magnitude, infinity), smallest_normal), to_aligner);
    const auto nearest = hn::CopySignToAbs(hn::Sub(hn::Add(magnitude, aligner), aligner), value);
    return to_floats(hn::IfThenElse(finite, nearest, value));
  });
  return static_cast<std::int64_t>(clamped);
}

}  // namespace
}  // namespace argand::pack::HWY_NAMESPACE::floating
HWY_AFTER_NAMESPACE();

#endif
