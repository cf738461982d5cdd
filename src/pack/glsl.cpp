// The codecs in GLSL. They rely on nothing that a GPU may round in its own way: `exp2`, `log2` and `pow` are
// never called, and a sum or product is either exact or rounded once.
//
// A shader without integers splits a float by bisection: is it at least 2^64? What is left, at least 2^32?
// Each step multiplies by a power of two.
//
// HLSL and WGSL are respelled from the text for GLSL ES 3.00, which therefore keeps to what respell.hpp
// takes.
#include "pack/glsl.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "pack/shader.hpp"
#include "pack/template.hpp"

namespace argand::pack {
namespace {

constexpr const char* codec = R"(@helpers@// The value that a texel holds.
@value@ @id@_decode(vec4 texel) {
  vec4 bytes = floor(texel * 255.0 + 0.5);
@decode@}

// The texel that holds the nearest value. One that is out of range is clamped.
vec4 @id@_encode(@value@ value) {
@encode@}
)";

constexpr const char* sampler = R"(
// The pixel in column `place.x` and row `place.y`. `size` is the texture's width and height.
@pixel@ @id@_pixel(sampler2D texels, vec2 size, vec2 place) {
  return @decode_pixel@;
}

// The value at `uv`, blended from the four nearest pixels after they are decoded. Edges are clamped, and a
// neighbour without weight cannot spread its NaN.
@pixel@ @id@_sample(sampler2D texels, vec2 size, vec2 uv) {
  vec2 pixels = @pixels@;
  vec2 place = clamp(uv * pixels - 0.5, vec2(0.0), pixels - 1.0);
  vec2 weight = fract(place);
  vec2 low = floor(place);
  vec2 high = ceil(place);
  @pixel@ first_row = @id@_pixel(texels, size, low);
  @pixel@ second_row = @id@_pixel(texels, size, vec2(low.x, high.y));
  @pixel@ first_right = @id@_pixel(texels, size, vec2(high.x, low.y));
  @pixel@ second_right = @id@_pixel(texels, size, high);
  if (weight.x > 0.0) {
    first_row = mix(first_row, first_right, weight.x);
    second_row = mix(second_row, second_right, weight.x);
  }
  return weight.y > 0.0 ? mix(first_row, second_row, weight.y) : first_row;
}
)";

constexpr const char* round_helper = R"(// The nearest whole number; of two, the even one.
float @id@_round(float x) {
  float below = floor(x);
  float excess = x - below;
  return excess > 0.5 || (excess == 0.5 && fract(below * 0.5) > 0.0) ? below + 1.0 : below;
}

)";

constexpr const char* bytes24_helper = R"(// A code's bytes, highest first.
vec3 @id@_bytes(float code) {
  vec3 above = floor(code / vec3(65536.0, 256.0, 1.0));
  return above - 256.0 * vec3(0.0, above.xy);
}

)";

constexpr const char* bytes16_helper = R"(// A code's bytes, highest first.
vec3 @id@_bytes(float code) {
  float high = floor(code / 256.0);
  return vec3(high, code - 256.0 * high, 0.0);
}

)";

// Floats, by arithmetic.

constexpr const char* decode_float = R"(@split_fields@
  // power = 2^(max(exponent, 1) - bias), from exact factors.
  float power = exponent > @bias@ ? 2.0 : @smallest_normal@;
  float rest = exponent > @bias@ ? exponent - @upper_half@ : exponent - 1.0;
@build_power@
  float significand = mantissa / @mantissa_codes@ + min(exponent, 1.0);
  if (exponent == @top_exponent@) {  // Infinity times one is infinity, and times zero is NaN.
    power *= 1e38;
    significand = max(1.0 - mantissa, 0.0);
  }
  float magnitude = significand * power;
  return negative > 0.5 ? -magnitude : magnitude;
)";

constexpr const char* encode_float =
    R"(  float negative = value < 0.0 || (value == 0.0 && 1.0 / value < 0.0) ? 1.0 : 0.0;
  float magnitude = abs(value);

  // magnitude = significand * 2^(exponent - bias), with the significand in [1, 2) or, if subnormal, below.
  float significand = magnitude * (magnitude < 2.0 ? @largest_shift@ : 0.5);
  float exponent = magnitude < 2.0 ? 1.0 : @upper_half@;
@find_exponent@
@join_fields@)";

constexpr const char* split_ieee32 = R"(  float negative = step(128.0, bytes.a);
  float odd_exponent = step(128.0, bytes.b);
  float exponent = (bytes.a - 128.0 * negative) * 2.0 + odd_exponent;
  float mantissa = (bytes.b - 128.0 * odd_exponent) * 65536.0 + bytes.g * 256.0 + bytes.r;
)";

constexpr const char* join_ieee32 = R"(  float mantissa = fract(significand) * 8388608.0;
  if (significand < 1.0) exponent = 0.0;
  if (exponent == 255.0) mantissa = 0.0;
  if (@is_nan@) return vec4(0.0, 0.0, 192.0, 127.0) / 255.0;

  float high = floor(mantissa / 65536.0);
  float middle = floor(mantissa / 256.0);
  float half_exponent = floor(exponent * 0.5);
  return vec4(mantissa - 256.0 * middle, middle - 256.0 * high, high + 128.0 * (exponent - 2.0 * half_exponent),
              half_exponent + 128.0 * negative) / 255.0;
)";

constexpr const char* split_short = R"(  float negative = step(128.0, bytes.r);
  float code = @code@ - @sign_code@ * negative;
  float exponent = floor(code / @mantissa_codes@);
  float mantissa = code - exponent * @mantissa_codes@;
)";

constexpr const char* join_short = R"(  // The leading one, and any carry from rounding, add to the exponent.
  float code = (exponent - 1.0) * @mantissa_codes@ + @id@_round(min(significand, 2.0) * @mantissa_codes@);
  code = magnitude > 3.4028234663852886e38 ? @infinity_code@ : min(code, @infinity_code@ - 1.0);
  code = @is_nan@ ? @nan_code@ : code + @sign_code@ * negative;
  return vec4(@id@_bytes(code) / 255.0, 1.0);
)";

// Floats, by their bits.

constexpr const char* decode_ieee32_bits = R"(  uvec4 fields = uvec4(bytes) << uvec4(0, 8, 16, 24);
  return uintBitsToFloat(fields.r | fields.g | fields.b | fields.a);
)";

constexpr const char* encode_ieee32_bits =
    "  return vec4((uvec4(floatBitsToUint(value)) >> uvec4(0, 8, 16, 24)) & uvec4(255u)) / 255.0;\n";

constexpr const char* decode_short_bits = R"(  uint code = uint(@code@) & @magnitude_mask@;
  uint bits = (code << @dropped@) + @rebias@;  // A longer mantissa, and a float's bias.
@decode_subnormal@  if (code >= @infinity_bits@) bits |= 0x7f800000u;  // Infinity or NaN.
  return uintBitsToFloat(bytes.r >= 128.0 ? bits | 0x80000000u : bits);
)";

constexpr const char* encode_short_bits = R"(  uint bits = floatBitsToUint(value) & 0x7fffffffu;
  // Just under half a unit, and the last bit that is kept, round to nearest with ties to even.
  uint code = (bits - @rebias@ + @under_half@ + ((bits >> @dropped@) & 1u)) >> @dropped@;
@encode_subnormal@  code = bits == 0x7f800000u ? @infinity_bits@ : min(code, @infinity_bits@ - 1u);
  if (bits > 0x7f800000u) code = @nan_bits@ | ((bits >> @dropped@) & @mantissa_mask@);
  if (floatBitsToInt(value) < 0) code |= @sign_bits@;
  return vec4(@id@_bytes(float(code)) / 255.0, 1.0);
)";

// Even steps.

constexpr const char* decode_fixed = R"(  if (bytes.a == 0.0) return @nan@
@code_to_value@)";

constexpr const char* encode_fixed = R"(  if (@is_nan@) return vec4(0.0);
@value_to_code@  return vec4(@id@_bytes(clamp(code, 0.0, @top_code@)) / 255.0, 1.0);
)";

constexpr const char* terrarium_value = "  return bytes.r * 256.0 + bytes.g + bytes.b / 256.0 - 32768.0;\n";

constexpr const char* terrarium_code = R"(  float steps = @id@_round(min(abs(value), 32768.0) * 256.0);
  float code = 8388608.0 + sign(value) * steps;
)";

constexpr const char* terrain_rgb_value =
    R"(  // A tenth is not exact, so only what is left over from whole metres is scaled by it.
  float decimetres = @code@ - 100000.0;
  float metres = floor(decimetres * 0.1 + 0.45);
  return metres + (decimetres - 10.0 * metres) * 0.1;
)";

constexpr const char* terrain_rgb_code = R"(  float height = clamp(value, @lowest@, @highest@);
  float metres = floor(height + 0.5);
  float rest = abs(height - metres);
  // Multiplying by ten would round. As floats, 0.05 and 0.15 lie just above their ties, and 0.35 and 0.45 below.
  float tenths = float(rest >= 0.05) + float(rest >= 0.15) + float(rest > 0.25) + float(rest > 0.35) +
                 float(rest > 0.45);
  float code = 10.0 * metres + 100000.0 + sign(height - metres) * tenths;
)";

/// Each is written by hand, so that 32-bit floats give exactly the CPU's codes.
struct TerrainText {
  std::string_view name;
  const char* code_to_value;
  const char* value_to_code;
  const char* helper = "";
};

constexpr TerrainText terrain_texts[] = {
    {"terrain-rgb", terrain_rgb_value, terrain_rgb_code},
    {"terrarium", terrarium_value, terrarium_code, round_helper},
};

constexpr const char* linear_helper =
    R"(// What these bytes stand for@less_offset@, as an exact part and a small rest: one float would lose
// the last steps. The max only keeps a compiler from regrouping the sums.
vec2 @id@_parts(vec3 bytes) {
  const vec4 coarse = vec4(@coarse@);
  const vec4 fine = vec4(@fine@);
  return max(vec2(dot(vec4(bytes, 1.0), coarse), dot(vec4(bytes, 1.0), fine)), vec2(-3e38));
}

)";

constexpr const char* linear_value = R"(  vec2 parts = @id@_parts(bytes.rgb);
  return parts.x + parts.y@plus_offset@;
)";

constexpr const char* linear_code = R"(  // A guess, which is then corrected by what it misses.
  const float steps_per_unit = @steps_per_unit@;
  float wanted = clamp(value@minus_offset@, @far_below@, @far_above@);
  float guess = clamp(floor((wanted@minus_base@) * steps_per_unit), 0.0, @top_code@);
  vec2 parts = @id@_parts(@id@_bytes(guess));
  float code = guess + floor((wanted - parts.x - parts.y) * steps_per_unit + 0.5);
)";

std::string power_of_two(int exponent) { return literal(std::ldexp(1, exponent)); }

/// " + 2.0", " - 2.0", or nothing for zero.
std::string term(double value) {
  return value == 0 ? "" : fmt::format(" {} {}", value < 0 ? '-' : '+', float_literal(std::abs(value)));
}

void describe_float_arithmetic(const FloatLayout& layout, Blanks& blanks) {
  for (int step = (layout.bias() + 1) / 2; step > 0; step /= 2) {
    blanks["build_power"] +=
        fmt::format("  if (rest >= {0}.0) {{ power *= {1}; rest -= {0}.0; }}\n", step, power_of_two(step));
    blanks["find_exponent"] +=
        fmt::format("  if (significand >= {}) {{ significand *= {}; exponent += {}.0; }}\n",
                    power_of_two(step), power_of_two(-step), step);
  }
  blanks["upper_half"] = literal(layout.bias() + 1);
  blanks["largest_shift"] = power_of_two(layout.bias() - 1);
  blanks["helpers"] = layout.is_ieee32() ? "" : "@round_helper@@bytes_helper@";
  blanks["split_fields"] = layout.is_ieee32() ? split_ieee32 : split_short;
  blanks["join_fields"] = layout.is_ieee32() ? join_ieee32 : join_short;
  blanks["decode"] = decode_float;
  blanks["encode"] = encode_float;
}

void describe_float_bits(const FloatLayout& layout, Blanks& blanks) {
  blanks["helpers"] = layout.is_ieee32() ? "" : "@bytes_helper@";
  blanks["decode"] = layout.is_ieee32() ? decode_ieee32_bits : decode_short_bits;
  blanks["encode"] = layout.is_ieee32() ? encode_ieee32_bits : encode_short_bits;
  if (layout.is_ieee32()) return;

  const auto hex = [](int number) { return fmt::format("{:#x}u", number); };
  const int dropped = 23 - layout.mantissa_bits;
  const int rebias = 127 - layout.bias();
  blanks["dropped"] = std::to_string(dropped);
  blanks["rebias"] = hex(rebias << 23);
  blanks["under_half"] = hex((1 << (dropped - 1)) - 1);
  blanks["mantissa_mask"] = hex((1 << layout.mantissa_bits) - 1);
  blanks["magnitude_mask"] = hex((1 << (layout.bits() - 1)) - 1);
  blanks["sign_bits"] = hex(1 << (layout.bits() - 1));
  blanks["infinity_bits"] = hex(layout.infinity_code());
  blanks["nan_bits"] = hex(layout.nan_code());
  // With a float's own exponent, subnormals need no other path than normal numbers.
  const int step = 1 - layout.bias() - layout.mantissa_bits;
  blanks["decode_subnormal"] =
      rebias == 0
          ? ""
          : fmt::format(
                "  if (code <= @mantissa_mask@) bits = floatBitsToUint(float(code) * {});  // Subnormal.\n",
                power_of_two(step));
  blanks["encode_subnormal"] =
      rebias == 0
          ? ""
          : fmt::format("  if (abs(value) < @smallest_normal@) code = uint(roundEven(abs(value) * {}));\n",
                        power_of_two(-step));
}

/// Each byte's worth is split into a multiple of `grid`, whose sums floats hold exactly, and a rest. A range
/// that lies far from zero is first moved there by `offset`, which is exact for its values (Sterbenz's
/// lemma).
void describe_linear(const Layout& layout, Blanks& blanks) {
  const FixedLayout& fixed = *layout.fixed;
  const auto [lowest, highest] = layout.range;
  const double farthest = std::max(std::abs(lowest), std::abs(highest));
  if (farthest > 1e37 || fixed.span < std::max(1e-20, 0x1p-23 * farthest)) {
    fail(ErrorCode::unsupported, "a shader's 32-bit floats cannot work in the range {} to {}", lowest,
         highest);
  }
  const double offset = farthest >= 3 * fixed.span ? static_cast<float>(lowest) : 0;
  const double base = lowest - offset;
  const double grid =
      std::ldexp(1, std::ilogb(std::max({std::abs(base), std::abs(highest - offset), fixed.span})) - 22);
  const double red = std::ldexp(fixed.step(), fixed.bits - 8);
  std::vector<std::string> coarse;
  std::vector<std::string> fine;
  for (const double worth : {red, red / 256, fixed.bits == 24 ? fixed.step() : 0, base}) {
    const double exact = std::trunc(worth / grid) * grid;
    coarse.push_back(float_literal(exact));
    fine.push_back(float_literal(worth - exact));
  }
  blanks["coarse"] = fmt::format("{}", fmt::join(coarse, ", "));
  blanks["fine"] = fmt::format("{}", fmt::join(fine, ", "));
  blanks["less_offset"] = offset == 0 ? "" : ", less " + float_literal(offset);
  blanks["plus_offset"] = term(offset);
  blanks["minus_offset"] = term(-offset);
  blanks["minus_base"] = term(-base);
  blanks["far_below"] = float_literal(base - fixed.span);
  blanks["far_above"] = float_literal(base + 2 * fixed.span);
  blanks["steps_per_unit"] = float_literal(1 / fixed.step());
  blanks["helpers"] += linear_helper;
  blanks["code_to_value"] = linear_value;
  blanks["value_to_code"] = linear_code;
}

void describe_fixed(const Layout& layout, Blanks& blanks) {
  blanks["helpers"] = "@bytes_helper@";
  blanks["decode"] = decode_fixed;
  blanks["encode"] = encode_fixed;
  if (layout.is_linear()) return describe_linear(layout, blanks);
  for (const TerrainText& text : terrain_texts) {
    if (text.name != layout.name) continue;
    blanks["helpers"] += text.helper;
    blanks["code_to_value"] = text.code_to_value;
    blanks["value_to_code"] = text.value_to_code;
  }
}

std::string vector_of(Index numbers) { return numbers == 1 ? "float" : fmt::format("vec{}", numbers); }

void describe_codec(const Layout& layout, bool has_bits, Blanks& blanks) {
  const bool is_short = layout.bits() == 16;
  blanks["value"] = vector_of(layout.channels());
  blanks["is_nan"] = has_bits ? "(floatBitsToUint(value) & 0x7fffffffu) > 0x7f800000u" : "value != value";
  blanks["nan"] = has_bits ? "uintBitsToFloat(0x7fc00000u | uint(bytes.a));  // WGSL has no constant NaN."
                           : "texel.a / bytes.a;  // Zero by zero is NaN.";
  blanks["code"] = is_short ? "bytes.r * 256.0 + bytes.g" : "bytes.r * 65536.0 + bytes.g * 256.0 + bytes.b";
  blanks["bytes_helper"] = is_short ? bytes16_helper : bytes24_helper;
  blanks["round_helper"] = round_helper;
  if (layout.engine) {
    describe_in_glsl(*layout.engine, blanks);
  } else if (layout.fixed) {
    describe_fixed(layout, blanks);
  } else if (has_bits) {
    describe_float_bits(*layout.floating, blanks);
  } else {
    describe_float_arithmetic(*layout.floating, blanks);
  }
}

std::string read_texel(Target target, std::string_view place) {
  if (target == Target::hlsl) return fmt::format("texels.Load(int3({}, 0))", place);
  if (target == Target::wgsl) return fmt::format("textureLoad(texels, ivec2({}), 0)", place);
  return fmt::format("{}(texels, ({} + 0.5) / size)", target == Target::glsl_es100 ? "texture2D" : "texture",
                     place);
}

void describe_sampler(const Layout& layout, Target target, Index texels, Blanks& blanks) {
  std::vector<std::string> values;
  for (Index texel = 0; texel < texels; ++texel) {
    const std::string place =
        texels == 1 ? "place" : fmt::format("vec2(place.x * {}.0 + {}.0, place.y)", texels, texel);
    values.push_back(fmt::format("@id@_decode({})", read_texel(target, place)));
  }
  blanks["pixel"] = vector_of(layout.channels() * texels);
  blanks["decode_pixel"] =
      texels == 1 ? values[0] : fmt::format("@pixel@(\n      {})", fmt::join(values, ",\n      "));
  blanks["pixels"] = texels == 1 ? "size" : fmt::format("vec2(floor(size.x / {}.0 + 0.5), size.y)", texels);
}

}  // namespace

std::string glsl_codec(const Format& format) {
  Blanks blanks = blanks_of(Layout::of(format));
  describe_codec(Layout::of(format), false, blanks);
  return fill(codec, blanks);
}

std::string glsl_functions(const Layout& layout, Target target, Index texels_in_pixel, Blanks& blanks) {
  describe_codec(layout, target != Target::glsl_es100, blanks);
  if (!has_sampler(layout, texels_in_pixel)) return codec;
  describe_sampler(layout, target, texels_in_pixel, blanks);
  return std::string(codec).append(sampler);
}

}  // namespace argand::pack
