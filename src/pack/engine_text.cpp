// The codecs of engine_layouts.hpp in GLSL and in JavaScript.
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "pack/shader.hpp"

namespace argand::pack {
namespace {

// Depths.

constexpr const char* glsl_decode_depth = R"(  vec4 parts = bytes.@order@ * vec4(@units@);
  return parts.x + (parts.y + (parts.z + parts.w));
)";

constexpr const char* glsl_encode_depth = R"(  float rest = clamp(value, 0.0, 1.0) * @base0@;
  float first = min(floor(rest), 255.0);
  rest = (rest - first) * @base1@;
  float second = clamp(floor(rest), 0.0, 255.0);
  rest = (rest - second) * @base2@;
  float third = clamp(floor(rest), 0.0, 255.0);
  vec4 digits = vec4(first, second, third, clamp(floor((rest - third) * @base3@ + 0.5), 0.0, 255.0));
  return digits.@order@ / 255.0;
)";

constexpr const char* javascript_decode_depth =
    "  return [@worths@].reduce((sum, worth, i) => sum + worth * bytes[at + i], 0) / @steps@;\n";

constexpr const char* javascript_encode_depth = R"(  let rest = @id@_round(value * @steps@);
  if (!(rest >= 0 && rest <= @steps@)) {
    @refusal@
    rest = rest > 0 ? @steps@ : 0;
  }
  const texel = [@worths@];
  for (const channel of [@channel_order@]) {
    const digit = Math.min(Math.floor(rest / texel[channel]), 255);
    rest -= digit * texel[channel];
    texel[channel] = digit;
  }
  return texel;
)";

// Colours.

constexpr const char* glsl_brightest = R"(  vec3 colour = clamp(value, vec3(0.0), vec3(@highest_float@));
  float brightest = max(colour.r, max(colour.g, colour.b));
)";

constexpr const char* glsl_decode_shared = R"(@split_word@
  // unit = 2^(exponent - @bias@), from exact factors.
  float rest = exponent - @lowest_exponent@;
  float unit = rest < 0.0 ? 0.0 : @least_step@;
@build_unit@  return mantissas * unit;
)";

constexpr const char* glsl_encode_shared = R"(@brightest@
  // The lowest exponent at which the brightest mantissa rounds to no more than its bits hold.
  float exponent = @lowest_exponent@;
  float scale = @largest_scale@;
@find_exponent@
  vec3 scaled = colour * scale;
  vec3 mantissas = floor(scaled) + step(vec3(0.5), fract(scaled));
  if (mantissas.r + mantissas.g + mantissas.b == 0.0) exponent = 0.0;
@join_word@)";

constexpr const char* split_bytes = "  vec3 mantissas = bytes.rgb;\n  float exponent = bytes.a;\n";
constexpr const char* join_bytes = "  return vec4(mantissas, exponent) / 255.0;\n";

constexpr const char* split_nines = R"(  // Each mantissa runs on into the next byte.
  vec3 above = floor(bytes.gba * vec3(0.5, 0.25, 0.125));
  vec3 below = bytes.gba - above * vec3(2.0, 4.0, 8.0);
  vec3 mantissas = vec3(bytes.r, above.xy) + below * vec3(256.0, 128.0, 64.0);
  float exponent = above.z;
)";

constexpr const char* join_nines = R"(  vec3 high = floor(mantissas * vec3(0.00390625, 0.0078125, 0.015625));
  vec3 low = mantissas - high * vec3(256.0, 128.0, 64.0);
  return vec4(low.x, high + vec3(low.yz, exponent) * vec3(2.0, 4.0, 8.0)) / 255.0;
)";

constexpr const char* glsl_decode_multiplied = "  return bytes.rgb * bytes.a * @least_step@;\n";

constexpr const char* glsl_encode_multiplied =
    R"(@brightest@  float multiplier = clamp(ceil(brightest * @multipliers_per_unit@), 1.0, 255.0);
  vec3 bytes = min(floor(colour * (@steps_per_unit@ / multiplier) + 0.5), vec3(255.0));
  return vec4(bytes, multiplier) / 255.0;
)";

constexpr const char* javascript_brightest = R"(  const colour = [0, 1, 2].map((channel) => {
    const number = value[channel];
    if (!(number >= 0 && @is_below_overflow@)) @refusal@
    return number > 0 ? Math.min(number, @highest@) : 0;
  });
  const brightest = Math.max(...colour);
)";

constexpr const char* javascript_decode_shared =
    R"(  const word = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  const exponent = word >>> (3 * @bits@);
  const unit = exponent < @lowest_exponent@ ? 0 : @id@_units[exponent - @lowest_exponent@];
  return [0, 1, 2].map((channel) => ((word >>> (channel * @bits@)) % @mantissa_codes@) * unit);
)";

constexpr const char* javascript_encode_shared =
    R"(@brightest@  const place = @id@_units.findIndex((unit) => brightest < (@mantissa_codes@ - 0.5) * unit);
  const [red, green, blue] = colour.map((number) => Math.floor(number / @id@_units[place] + 0.5));
  let word = red | (green << @bits@) | (blue << (2 * @bits@));
  if (word !== 0) word |= (place + @lowest_exponent@) << (3 * @bits@);
  return [0, 8, 16, 24].map((shift) => (word >>> shift) & 255);
)";

constexpr const char* units_helper = R"(// What one step of a mantissa is worth, from the lowest exponent on.
const @id@_units = [@least_step@];
for (let i = @lowest_exponent@; i < @top_exponent@; i++) @id@_units.push(2 * @id@_units[i - @lowest_exponent@]);

)";

constexpr const char* javascript_decode_multiplied =
    "  return [0, 1, 2].map((channel) => ((bytes[at + channel] * bytes[at + 3]) / 65025) * @highest@);\n";

constexpr const char* javascript_encode_multiplied =
    R"(@brightest@  const multiplier = Math.max(Math.ceil((brightest / @highest@) * 255), 1);
  return [...colour.map((number) => Math.floor(((number / @highest@) * 65025) / multiplier + 0.5)), multiplier];
)";

void in_glsl(const DepthLayout& layout, Blanks& blanks) {
  std::vector<std::string> units;
  double above = layout.steps;
  for (int digit = 0; digit < 4; ++digit) {
    const double worth = layout.worths[layout.is_reversed ? 3 - digit : digit];
    units.push_back(float_literal(worth / layout.steps));
    blanks[fmt::format("base{}", digit)] = literal(above / worth);
    above = worth;
  }
  blanks["units"] = fmt::format("{}", fmt::join(units, ", "));
  blanks["order"] = layout.is_reversed ? "abgr" : "rgba";
  blanks["decode"] = glsl_decode_depth;
  blanks["encode"] = glsl_encode_depth;
}

void in_glsl(const SharedExponentLayout& layout, Blanks& blanks) {
  constexpr int longest_stride = 64;  // 2^128 is no float.
  for (int left = layout.top_exponent(); left > 0;) {
    const int stride = std::min((left + 1) / 2, longest_stride);
    const double factor = std::ldexp(1, stride);
    blanks["build_unit"] +=
        fmt::format("  if (rest >= {0}.0) {{ unit *= {1}; rest -= {0}.0; }}\n", stride, literal(factor));
    blanks["find_exponent"] +=
        fmt::format("  if (brightest * scale >= {}) {{ scale *= {}; exponent += {}.0; }}\n",
                    literal((layout.mantissa_codes() - 0.5) * factor / 2), literal(1 / factor), stride);
    left -= stride;
  }
  blanks["bias"] = std::to_string(layout.bias);
  blanks["lowest_exponent"] = literal(layout.lowest_exponent);
  blanks["least_step"] = literal(layout.step(layout.lowest_exponent));
  blanks["largest_scale"] = literal(1 / layout.step(layout.lowest_exponent));
  blanks["highest_float"] = literal(layout.largest());
  blanks["split_word"] = layout.mantissa_bits == 8 ? split_bytes : split_nines;
  blanks["join_word"] = layout.mantissa_bits == 8 ? join_bytes : join_nines;
  blanks["decode"] = glsl_decode_shared;
  blanks["encode"] = glsl_encode_shared;
}

void in_glsl(const MultiplierLayout& layout, Blanks& blanks) {
  if (layout.largest < 1e-20 || layout.largest > 1e30)
    fail(ErrorCode::unsupported, "a shader's 32-bit floats cannot work in the range 0 to {}", layout.largest);
  blanks["highest_float"] = float_literal(layout.largest);
  blanks["least_step"] = float_literal(layout.largest / 65025);
  blanks["steps_per_unit"] = float_literal(65025 / layout.largest);
  blanks["multipliers_per_unit"] = float_literal(255 / layout.largest);
  blanks["decode"] = glsl_decode_multiplied;
  blanks["encode"] = glsl_encode_multiplied;
}

void in_javascript(const DepthLayout& layout, Blanks& blanks) {
  blanks["worths"] = fmt::format("{}", fmt::join(layout.worths, ", "));
  blanks["steps"] = fmt::format("{}", layout.steps);
  blanks["channel_order"] = layout.is_reversed ? "3, 2, 1, 0" : "0, 1, 2, 3";
  blanks["helpers"] = "@round_helper@";
  blanks["decode"] = javascript_decode_depth;
  blanks["encode"] = javascript_encode_depth;
}

void in_javascript(const SharedExponentLayout& layout, Blanks& blanks) {
  blanks["bits"] = std::to_string(layout.mantissa_bits);
  blanks["mantissa_codes"] = std::to_string(1 << layout.mantissa_bits);
  blanks["lowest_exponent"] = std::to_string(layout.lowest_exponent);
  blanks["top_exponent"] = std::to_string(layout.top_exponent());
  blanks["least_step"] = literal(layout.step(layout.lowest_exponent));
  blanks["is_below_overflow"] =
      fmt::format("number < {}", (layout.mantissa_codes() - 0.5) * layout.step(layout.top_exponent()));
  blanks["helpers"] = units_helper;
  blanks["decode"] = javascript_decode_shared;
  blanks["encode"] = javascript_encode_shared;
}

void in_javascript(const MultiplierLayout& /*layout*/, Blanks& blanks) {
  blanks["is_below_overflow"] = "(number / @highest@) * 255 < 255.5";
  blanks["decode"] = javascript_decode_multiplied;
  blanks["encode"] = javascript_encode_multiplied;
}

}  // namespace

void describe_in_glsl(const EngineLayout& layout, Blanks& blanks) {
  blanks["helpers"] = "";
  blanks["brightest"] = glsl_brightest;
  std::visit([&](const auto& kind) { in_glsl(kind, blanks); }, layout);
}

void describe_in_javascript(const EngineLayout& layout, Blanks& blanks) {
  blanks["helpers"] = "";
  blanks["brightest"] = javascript_brightest;
  std::visit([&](const auto& kind) { in_javascript(kind, blanks); }, layout);
}

}  // namespace argand::pack
