// The codecs in JavaScript, whose numbers are doubles: they give what `encode` and `decode` give for doubles.
#include <fmt/core.h>

#include "pack/shader.hpp"
#include "pack/template.hpp"

namespace argand::pack {
namespace {

constexpr const char* javascript_codec = R"(@helpers@// The value of the texel that starts at `bytes[at]`.
function @id@_decode(bytes, at = 0) {
@decode@}

// The four bytes that hold the nearest value. One that is out of range throws, unless `clamp` is true.
function @id@_encode(value, clamp = false) {
@encode@}
)";

constexpr const char* javascript_sampler = R"(
// The value at (u, v), each from 0 to 1, blended from the four nearest pixels after they are decoded. `width`
// counts texels. Edges are clamped, and a neighbour without weight cannot spread its NaN.
function @id@_sample(bytes, width, height, u, v) {
  const blend = (coordinate, size, valueAt) => {
    const place = Math.min(Math.max(coordinate * size - 0.5, 0), size - 1);
    const low = Math.floor(place);
    const weight = place - low;
    return weight > 0 ? valueAt(low) * (1 - weight) + valueAt(low + 1) * weight : valueAt(low);
  };
@blend@}
)";

constexpr const char* blend_number =
    "  return blend(v, height, (y) => blend(u, width, (x) => @id@_decode(bytes, 4 * (y * width + x))));\n";

constexpr const char* blend_channels = R"(  const channelAt = (x, y, channel) => @channel@;
  return Array.from({ length: @numbers@ }, (_, channel) =>
    blend(v, height, (y) => blend(u, width / @texels@, (x) => channelAt(x, y, channel))));
)";

constexpr const char* javascript_round_helper = R"(// The nearest whole number; of two, the even one.
function @id@_round(x) {
  const nearest = Math.round(x);
  return nearest - x === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

)";

constexpr const char* refusal = R"(if (!clamp) throw new RangeError(`${value} is out of range for @name@`);)";

constexpr const char* ieee32_helper = "const @id@_scratch = new DataView(new ArrayBuffer(4));\n\n";

constexpr const char* decode_ieee32 =
    R"(  for (let i = 0; i < 4; i++) @id@_scratch.setUint8(i, bytes[at + i]);
  return @id@_scratch.getFloat32(0, true);
)";

constexpr const char* encode_ieee32 = R"(  let nearest = Math.fround(value);
  if (Number.isFinite(value) && !Number.isFinite(nearest)) {
    @refusal@
    nearest = Math.sign(value) * @highest@;
  }
  @id@_scratch.setFloat32(0, nearest, true);
  return [0, 1, 2, 3].map((i) => @id@_scratch.getUint8(i));
)";

constexpr const char* power_helper =
    R"(// 2^(exponent - bias) for each exponent field, by doubling, which is exact.
const @id@_powers = [@smallest_normal@, @smallest_normal@];
for (let i = 1; i < @top_exponent@; i++) @id@_powers.push(2 * @id@_powers[i]);

)";

constexpr const char* decode_short = R"(  const code = (@code@) % @sign_code@;
  const exponent = Math.floor(code / @mantissa_codes@);
  const fraction = code / @mantissa_codes@ - exponent;
  let magnitude = (Math.min(exponent, 1) + fraction) * @id@_powers[exponent];
  if (exponent === @top_exponent@) magnitude = fraction === 0 ? Infinity : NaN;
  return bytes[at] >= 128 ? -magnitude : magnitude;
)";

constexpr const char* encode_short = R"(  const magnitude = Math.abs(value);
  let code = Number.isNaN(value) ? @nan_code@ : @infinity_code@;
  if (Number.isFinite(value)) {
    let exponent = 1;
    for (let step = 128; step > 0; step >>= 1) {
      if (exponent + step < @top_exponent@ && magnitude >= @id@_powers[exponent + step]) exponent += step;
    }
    // The leading one, and any carry from rounding, add to the exponent.
    code = (exponent - 1) * @mantissa_codes@ + @id@_round((magnitude / @id@_powers[exponent]) * @mantissa_codes@);
    if (code >= @infinity_code@) {
      @refusal@
      code = @infinity_code@ - 1;
    }
  }
  if (value < 0 || Object.is(value, -0)) code += @sign_code@;
  return @bytes@;
)";

constexpr const char* javascript_decode_fixed = R"(  if (bytes[at + 3] === 0) return NaN;
  const code = @code@;
  return @code_to_value@;
)";

constexpr const char* javascript_encode_fixed = R"(  if (Number.isNaN(value)) return [0, 0, 0, 0];
  let code = @value_to_code@;
  if (code < 0 || code > @top_code@) {
    @refusal@
    code = code < 0 ? 0 : @top_code@;
  }
  return @bytes@;
)";

void describe_fixed(const FixedLayout& layout, Blanks& blanks) {
  blanks["decode"] = javascript_decode_fixed;
  blanks["encode"] = javascript_encode_fixed;
  if (layout.is_linear) {
    blanks["code_to_value"] = fmt::format("{} + (code / {}) * {}", layout.origin, layout.steps, layout.span);
    blanks["value_to_code"] =
        fmt::format("@id@_round(((value {} {}) / {}) * {})", layout.origin < 0 ? '+' : '-',
                    std::abs(layout.origin), layout.span, layout.steps);
  } else {
    blanks["code_to_value"] = fmt::format("(code - {}) / {}", layout.origin_code, layout.steps);
    blanks["value_to_code"] = fmt::format("@id@_round(value * {}) + {}", layout.steps, layout.origin_code);
  }
}

}  // namespace

std::string javascript_functions(const Layout& layout, Index texels_in_pixel, Blanks& blanks) {
  const bool is_short = layout.bits() == 16;
  for (auto& [word, text] : blanks) {
    if (text.ends_with(".0")) text.resize(text.size() - 2);
  }
  blanks["refusal"] = refusal;
  blanks["code"] = is_short ? "bytes[at] * 256 + bytes[at + 1]"
                            : "bytes[at] * 65536 + bytes[at + 1] * 256 + bytes[at + 2]";
  blanks["bytes"] =
      is_short ? "[code >> 8, code & 255, 0, 255]" : "[code >> 16, (code >> 8) & 255, code & 255, 255]";
  blanks["helpers"] = layout.is_ieee32() ? ieee32_helper : javascript_round_helper;
  blanks["round_helper"] = javascript_round_helper;
  if (layout.engine) {
    describe_in_javascript(*layout.engine, blanks);
  } else if (layout.fixed) {
    describe_fixed(*layout.fixed, blanks);
  } else {
    if (!layout.is_ieee32()) blanks["helpers"] += power_helper;
    blanks["decode"] = layout.is_ieee32() ? decode_ieee32 : decode_short;
    blanks["encode"] = layout.is_ieee32() ? encode_ieee32 : encode_short;
  }
  if (!has_sampler(layout, texels_in_pixel)) return javascript_codec;
  const Index numbers = layout.channels() * texels_in_pixel;
  blanks["blend"] = numbers == 1 ? blend_number : blend_channels;
  blanks["numbers"] = std::to_string(numbers);
  blanks["texels"] = std::to_string(texels_in_pixel);
  blanks["channel"] = texels_in_pixel == 1 ? "@id@_decode(bytes, 4 * (y * width + x))[channel]"
                                           : "@id@_decode(bytes, 4 * (y * width + x * @texels@ + channel))";
  return std::string(javascript_codec).append(javascript_sampler);
}

}  // namespace argand::pack
