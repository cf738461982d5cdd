#include "verify/codecs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <random>

#include "pack/layout.hpp"

namespace argand::verify {
namespace {

using pack::FloatLayout;
using pack::Format;
using pack::Layout;
using pack::texel_bytes;

constexpr std::uint32_t opaque = 0xff000000;

float as_float(std::uint32_t bits) { return std::bit_cast<float>(bits); }
std::uint32_t bits_of(double value) { return std::bit_cast<std::uint32_t>(static_cast<float>(value)); }
bool is_subnormal(float value) { return std::fpclassify(value) == FP_SUBNORMAL; }
bool is_special(float value) { return !std::isfinite(value) || (value == 0 && std::signbit(value)); }

// As `ldexp` and `ilogb` for normal doubles. Those calls would be most of the time of a sweep.
double power_of_two(int exponent) { return std::bit_cast<double>(std::uint64_t(exponent + 1023) << 52); }
int exponent_of(double value) {
  return static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52 & 2047) - 1023;
}

std::uint32_t texel_of(const Layout& layout, std::uint32_t code) {
  std::uint32_t texel = layout.is_ieee32() ? 0 : opaque;
  for (int byte = 0; byte < layout.bits() / 8; ++byte) {
    texel |= (code >> 8 * byte & 255) << 8 * layout.channel_of_byte(byte);
  }
  return texel;
}

std::uint32_t code_of(const Layout& layout, std::uint32_t texel) {
  std::uint32_t code = 0;
  for (int byte = 0; byte < layout.bits() / 8; ++byte) {
    code |= (texel >> 8 * layout.channel_of_byte(byte) & 255) << 8 * byte;
  }
  return code;
}

std::uint32_t float_code(const FloatLayout& layout, double value) {
  if (std::isnan(value)) return layout.nan_code();
  const std::uint32_t sign = std::signbit(value) ? 1U << (layout.bits() - 1) : 0;
  if (std::isinf(value)) return sign | layout.infinity_code();
  const int exponent = std::max(exponent_of(value), 1 - layout.bias());
  const double steps = std::rint(std::abs(value) * power_of_two(layout.mantissa_bits - exponent));
  const double code = (exponent + layout.bias() - 1.0) * (1 << layout.mantissa_bits) + steps;
  return sign | static_cast<std::uint32_t>(std::min(code, layout.infinity_code() - 1.0));
}

double float_value(const FloatLayout& layout, std::uint32_t code) {
  const int exponent = static_cast<int>(code >> layout.mantissa_bits) & layout.top_exponent();
  const int one = 1 << layout.mantissa_bits;
  const int mantissa = static_cast<int>(code % one);
  double magnitude = (exponent == 0 ? mantissa : one + mantissa) *
                     power_of_two(std::max(exponent, 1) - layout.bias() - layout.mantissa_bits);
  if (exponent == layout.top_exponent()) magnitude = mantissa == 0 ? INFINITY : NAN;
  return code >> (layout.bits() - 1) == 1 ? -magnitude : magnitude;
}

/// The lowest and highest, those around each power of two and around zero metres, and random ones.
Words sample_codes(const Layout& layout, int random_count, std::mt19937& random) {
  const std::uint32_t mask = ~0U >> (32 - layout.bits());
  Words centres{0};
  for (int bit = 0; bit < layout.bits(); ++bit) centres.push_back(1U << bit);
  if (layout.floating) centres.push_back(layout.floating->infinity_code());
  if (layout.fixed) centres.push_back(layout.fixed->origin_code);
  Words codes;
  for (const std::uint32_t centre : centres) {
    for (int distance = -12; distance <= 12; ++distance) codes.push_back((centre + distance) & mask);
  }
  for (int i = 0; i < random_count; ++i) codes.push_back(random() & mask);
  return codes;
}

enum class Outcome { right, wrong, flushed, special_lost };

/// Calls `judge(index)` for each result that differs from the expected one.
template <class Judge>
Verdict compare(const Format& format, bool encodes, const Words& given, const Words& results,
                const Words& expected, const Judge& judge) {
  Verdict verdict{.checked = std::ssize(given)};
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (results[i] == expected[i]) continue;
    const Outcome outcome = judge(i);
    verdict.flushed += outcome == Outcome::flushed ? 1 : 0;
    verdict.specials_lost += outcome == Outcome::special_lost ? 1 : 0;
    if (outcome != Outcome::wrong || verdict.wrong++ > 0) continue;
    const auto show = [](std::uint32_t word, bool is_texel) {
      if (!is_texel) return fmt::format("{}", as_float(word));
      return fmt::format("({}, {}, {}, {})", word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24);
    };
    verdict.example = fmt::format("{} turns {} into {}, not {}", format.name(), show(given[i], !encodes),
                                  show(results[i], encodes), show(expected[i], encodes));
  }
  return verdict;
}

bool both_hold_nan(const Format& format, std::uint32_t texel, std::uint32_t other) {
  return std::isnan(reference_decode(format, texel)) && std::isnan(reference_decode(format, other));
}

bool is_other_side_of_tie(const Layout& layout, float value, std::uint32_t texel) {
  return layout.is_linear() && texel == texel_of(layout, code_of(layout, texel)) &&
         std::abs(layout.fixed->position(value) - code_of(layout, texel)) <= 0.5 + 1.0 / 256;
}

}  // namespace

std::uint32_t reference_encode(const Format& format, double value) {
  const Layout& layout = Layout::of(format);
  if (layout.floating) return texel_of(layout, float_code(*layout.floating, value));
  if (std::isnan(value)) return 0;
  const double code = std::clamp<double>(layout.fixed->nearest_code(value), 0, layout.fixed->top_code());
  return texel_of(layout, static_cast<std::uint32_t>(code));
}

double reference_decode(const Format& format, std::uint32_t texel) {
  const Layout& layout = Layout::of(format);
  if (layout.floating) return float_value(*layout.floating, code_of(layout, texel));
  return (texel & opaque) == 0 ? NAN : layout.fixed->value(code_of(layout, texel));
}

void Verdict::add(const Verdict& other) {
  checked += other.checked;
  wrong += other.wrong;
  flushed += other.flushed;
  specials_lost += other.specials_lost;
  if (example.empty()) example = other.example;
}

Words sample_floats(const Format& format, int random_count) {
  const Layout& layout = Layout::of(format);
  std::mt19937 random(1);
  Words floats;
  for (std::uint32_t top = 0; top < 512; ++top) {
    for (const std::uint32_t mantissa : {0x0, 0x1, 0x400000, 0x7fffff})
      floats.push_back(top << 23 | mantissa);
  }
  for (int i = 0; i < random_count; ++i) floats.push_back(random());
  for (const std::uint32_t code : sample_codes(layout, random_count / 4, random)) {
    const double value = reference_decode(format, texel_of(layout, code));
    const double half_step =
        std::max(format.max_error(), format.max_relative_error() * std::exp2(std::logb(value)));
    for (const double tie : {value - half_step, value + half_step}) {
      floats.insert(floats.end(), {bits_of(tie) - 1, bits_of(tie), bits_of(tie) + 1});
    }
    floats.push_back(bits_of(value));
  }
  return floats;
}

Words sample_texels(const Format& format, int random_count) {
  Words texels = encode_on_cpu(format, sample_floats(format, random_count / 2));
  std::mt19937 random(2);
  for (int i = 0; i < random_count; ++i) texels.push_back(random());
  return texels;
}

Words encode_on_cpu(const Format& format, const Words& floats) {
  std::vector<float> values(floats.size());
  std::ranges::transform(floats, values.begin(), [](std::uint32_t bits) { return as_float(bits); });
  Words texels(floats.size());
  encode(format, values, {reinterpret_cast<std::uint8_t*>(texels.data()), texels.size() * texel_bytes},
         {.clamp = true});
  return texels;
}

Words decode_on_cpu(const Format& format, const Words& texels) {
  std::vector<float> values(texels.size());
  decode(format, {reinterpret_cast<const std::uint8_t*>(texels.data()), texels.size() * texel_bytes}, values);
  Words floats(texels.size());
  std::ranges::transform(values, floats.begin(),
                         [](float value) { return std::bit_cast<std::uint32_t>(value); });
  return floats;
}

Verdict judge_cpu_encoder(const Format& format, const Words& floats) {
  const Words texels = encode_on_cpu(format, floats);
  Words expected(floats.size());
  for (std::size_t i = 0; i < floats.size(); ++i) expected[i] = reference_encode(format, as_float(floats[i]));
  return compare(format, true, floats, texels, expected, [&](std::size_t i) {
    const bool may_differ = format.bits() < 32 || texels[i] == floats[i];
    return may_differ && both_hold_nan(format, texels[i], expected[i]) ? Outcome::right : Outcome::wrong;
  });
}

Verdict judge_cpu_decoder(const Format& format, const Words& texels) {
  const Words floats = decode_on_cpu(format, texels);
  Words expected(texels.size());
  for (std::size_t i = 0; i < texels.size(); ++i) expected[i] = bits_of(reference_decode(format, texels[i]));
  return compare(format, false, texels, floats, expected, [&](std::size_t i) {
    const bool may_differ = format.bits() < 32 || texels[i] == floats[i];
    const bool both_nan = std::isnan(as_float(floats[i])) && std::isnan(as_float(expected[i]));
    return may_differ && both_nan ? Outcome::right : Outcome::wrong;
  });
}

Verdict judge_shader_encoder(const Format& format, const Words& floats, const Words& texels) {
  const Words expected = encode_on_cpu(format, floats);
  return compare(format, true, floats, texels, expected, [&](std::size_t i) {
    const float value = as_float(floats[i]);
    if (both_hold_nan(format, texels[i], expected[i])) return Outcome::right;
    if (is_other_side_of_tie(Layout::of(format), value, texels[i])) return Outcome::right;
    if (is_subnormal(value) && reference_decode(format, texels[i]) == 0) return Outcome::flushed;
    return is_special(value) ? Outcome::special_lost : Outcome::wrong;
  });
}

Verdict judge_shader_decoder(const Format& format, const Words& texels, const Words& floats) {
  const Words expected = decode_on_cpu(format, texels);
  const double farthest = std::max(-format.range().lowest, format.range().highest);
  const double last_place = std::ldexp(1, std::ilogb(farthest) - 23);
  return compare(format, false, texels, floats, expected, [&](std::size_t i) {
    const float value = as_float(expected[i]);
    const float result = as_float(floats[i]);
    if (std::isnan(value) && std::isnan(result)) return Outcome::right;
    if (Layout::of(format).is_linear() && std::abs(result - value) <= last_place) return Outcome::right;
    if (is_subnormal(value) && result == 0) return Outcome::flushed;
    return is_special(value) ? Outcome::special_lost : Outcome::wrong;
  });
}

}  // namespace argand::verify
