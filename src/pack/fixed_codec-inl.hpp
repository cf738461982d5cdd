// The formats with even steps: `FixedLayout::nearest_code` and `FixedLayout::value`, a vector at a time. They
// compute in doubles, since a float has no bit to spare beside a 24-bit code.
#if defined(ARGAND_PACK_FIXED_CODEC_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ARGAND_PACK_FIXED_CODEC_INL
#undef ARGAND_PACK_FIXED_CODEC_INL
#else
#define ARGAND_PACK_FIXED_CODEC_INL
#endif

#include <span>
#include <type_traits>

#include "pack/layout.hpp"
#include "pack/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace argand::pack::HWY_NAMESPACE::fixed {
namespace {

constexpr hn::ScalableTag<double> doubles;
using Doubles = hn::Vec<decltype(doubles)>;

/// As many lanes as `doubles`.
template <class T>
constexpr hn::Rebind<T, decltype(doubles)> lanes_of;
constexpr auto words = lanes_of<std::int32_t>;

Doubles all(double value) { return hn::Set(doubles, value); }

template <bool IsLinear, class Real>
[[gnu::flatten]] std::int64_t quantize(const FixedLayout& layout, std::span<const Real> values,
                                       std::uint8_t* texels) {
  // A product is quicker than the definition's quotient, and rounds to the same code unless it is near a tie.
  const Doubles scale = all(layout.steps / layout.span);
  const Doubles clear_of_ties = all(0.499999);
  const Doubles origin = all(layout.origin);
  const Doubles span = all(layout.span);
  const Doubles steps = all(layout.steps);
  const Doubles origin_code = all(layout.origin_code);
  const Doubles top_code = all(layout.top_code());
  const auto to_channels = byte_reversal(words, layout.bits);
  const auto opaque_texel = [&](auto code) HWY_ATTR {
    return hn::Or(hn::TableLookupBytesOr0(code, to_channels), hn::Set(words, opaque_alpha));
  };

  std::size_t clamped = 0;
  map_vectors(lanes_of<Real>, values.data(), words, texels, values.size(), [&](auto given) HWY_ATTR {
    Doubles value;
    if constexpr (std::is_same_v<Real, float>) {
      value = hn::PromoteTo(doubles, given);
    } else {
      value = given;
    }
    const auto is_in_range = [&](Doubles code)
                                 HWY_ATTR { return hn::And(hn::Ge(code, all(0)), hn::Le(code, top_code)); };
    const Doubles position = hn::Mul(IsLinear ? hn::Sub(value, origin) : value, scale);
    const Doubles nearest = hn::Round(position);
    const Doubles guess = hn::Add(nearest, origin_code);
    auto is_sure = is_in_range(guess);
    if constexpr (IsLinear)
      is_sure = hn::And(is_sure, hn::Lt(hn::Abs(hn::Sub(position, nearest)), clear_of_ties));
    if (HWY_LIKELY(hn::AllTrue(doubles, is_sure))) return opaque_texel(hn::DemoteTo(words, guess));

    const Doubles code =
        hn::Add(hn::Round(hn::Mul(hn::Div(hn::Sub(value, origin), span), steps)), origin_code);
    const auto is_number = hn::Eq(code, code);
    clamped += hn::CountTrue(doubles, hn::AndNot(is_in_range(code), is_number));
    const auto marked =
        hn::DemoteTo(words, hn::IfThenElse(is_number, hn::Clamp(code, all(0), top_code), all(-1)));
    return hn::AndNot(hn::BroadcastSignBit(marked), opaque_texel(marked));
  });
  return static_cast<std::int64_t>(clamped);
}

template <class Real>
[[gnu::flatten]] void restore(const FixedLayout& layout, const std::uint8_t* texels, std::span<Real> values) {
  const Doubles origin = all(layout.origin);
  const Doubles span = all(layout.span);
  const Doubles steps = all(layout.steps);
  const auto origin_code = hn::Set(words, layout.origin_code);
  const auto to_code = byte_reversal(words, layout.bits);

  map_vectors(words, texels, lanes_of<Real>, values.data(), values.size(), [&](auto texel) HWY_ATTR {
    const Doubles position =
        hn::PromoteTo(doubles, hn::Sub(hn::TableLookupBytesOr0(texel, to_code), origin_code));
    const Doubles value = hn::Add(origin, hn::Mul(hn::Div(position, steps), span));
    const auto alpha = hn::And(texel, hn::Set(words, opaque_alpha));
    if constexpr (std::is_same_v<Real, float>) {
      return hn::IfThenElse(hn::RebindMask(lanes_of<float>, hn::Eq(alpha, hn::Zero(words))),
                            hn::Set(lanes_of<float>, NAN), to_floats(value));
    } else {
      return hn::IfThenElse(hn::Eq(hn::PromoteTo(doubles, alpha), all(0)), all(NAN), value);
    }
  });
}

// Highway dispatches to functions, not to templates.
std::int64_t quantize_floats(const FixedLayout& layout, std::span<const float> values, std::uint8_t* texels) {
  return layout.is_linear ? quantize<true>(layout, values, texels) : quantize<false>(layout, values, texels);
}
std::int64_t quantize_doubles(const FixedLayout& layout, std::span<const double> values,
                              std::uint8_t* texels) {
  return layout.is_linear ? quantize<true>(layout, values, texels) : quantize<false>(layout, values, texels);
}
void restore_floats(const FixedLayout& layout, const std::uint8_t* texels, std::span<float> values) {
  restore(layout, texels, values);
}
void restore_doubles(const FixedLayout& layout, const std::uint8_t* texels, std::span<double> values) {
  restore(layout, texels, values);
}

}  // namespace
}  // namespace argand::pack::HWY_NAMESPACE::fixed
HWY_AFTER_NAMESPACE();

#endif
