// A shader without integers splits a float by bisection: is it at least 2^64? What is left, at least 2^32?
// Each step multiplies by a power of two, which is exact on every GPU.
#include "pack/glsl.hpp"

#include <fmt/format.h>

#include "pack/layout.hpp"

namespace argand::pack {
namespace {

constexpr std::string_view decoder =
    R"(// The value that a texel holds in the format {name}. Needs highp floats.
float {name}_decode(vec4 texel) {{
  vec4 bytes = floor(texel * 255.0 + 0.5);
{split_bytes}
  // power = 2^(max(exponent, 1) - {bias}), from exact factors.
  float power = exponent > {bias}.0 ? 2.0 : {smallest_normal};
  float rest = exponent > {bias}.0 ? exponent - {upper_half}.0 : exponent - 1.0;
{build_power}
  float significand = mantissa * {mantissa_step} + min(exponent, 1.0);
  if (exponent == {top_exponent}.0) {{  // Infinity times one is infinity, and times zero is NaN.
    power *= 1e38;
    significand = max(1.0 - mantissa, 0.0);
  }}
  float magnitude = significand * power;
  return negative > 0.5 ? -magnitude : magnitude;
}}
)";

constexpr std::string_view encoder = R"(
// The texel that holds a value in the format {name}. Needs highp floats.
vec4 {name}_encode(float value) {{
  float negative = value < 0.0 || (value == 0.0 && 1.0 / value < 0.0) ? 1.0 : 0.0;
  float magnitude = abs(value);

  // magnitude = significand * 2^(exponent - {bias}), with the significand in [1, 2) or, if subnormal, below.
  float significand = magnitude * (magnitude < 2.0 ? {largest_shift} : 0.5);
  float exponent = magnitude < 2.0 ? 1.0 : {upper_half}.0;
{find_exponent}
{join_bytes}}}
)";

constexpr std::string_view split_ieee32 = R"(  float negative = step(128.0, bytes.a);
  float odd_exponent = step(128.0, bytes.b);
  float exponent = (bytes.a - 128.0 * negative) * 2.0 + odd_exponent;
  float mantissa = (bytes.b - 128.0 * odd_exponent) * 65536.0 + bytes.g * 256.0 + bytes.r;
)";

constexpr std::string_view join_ieee32 = R"(  float mantissa = fract(significand) * 8388608.0;
  if (significand < 1.0) exponent = 0.0;
  if (exponent == 255.0) mantissa = 0.0;
  if (value != value) return vec4(0.0, 0.0, 192.0, 127.0) / 255.0;

  float high = floor(mantissa / 65536.0);
  float middle = floor(mantissa / 256.0);
  float half_exponent = floor(exponent * 0.5);
  return vec4(mantissa - 256.0 * middle, middle - 256.0 * high, high + 128.0 * (exponent - 2.0 * half_exponent),
              half_exponent + 128.0 * negative) / 255.0;
)";

constexpr std::string_view split_float24 = R"(  float negative = step(128.0, bytes.r);
  float exponent = bytes.r - 128.0 * negative;
  float mantissa = bytes.g * 256.0 + bytes.b;
)";

constexpr std::string_view join_float24 =
    R"(  // Round to nearest, ties to even. The leading one, and any carry, add to the exponent.
  float scaled = significand * 65536.0;
  float rounded = floor(scaled);
  float excess = scaled - rounded;
  if (excess > 0.5 || (excess == 0.5 && fract(rounded * 0.5) > 0.0)) rounded += 1.0;
  float bits = (exponent - 1.0) * 65536.0 + rounded;
  if (bits >= 8323072.0) bits = 8323071.0;          // Out of range: the largest finite value.
  if (magnitude > 3.4028234663852886e38) bits = 8323072.0;  // Infinity.
  if (value != value) return vec4(127.0, 128.0, 0.0, 255.0) / 255.0;

  float high = floor(bits / 65536.0);
  float middle = floor(bits / 256.0);
  return vec4(high + 128.0 * negative, middle - 256.0 * high, bits - 256.0 * middle, 255.0) / 255.0;
)";

/// 2^exponent as a literal.
std::string power_of_two(int exponent) {
  const std::string digits = fmt::format("{}", std::ldexp(1.0, exponent));
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

}  // namespace

std::string glsl_codec(const Format& format) {
  const Layout& layout = Layout::of(format);
  std::string build_power;
  std::string find_exponent;
  for (int step = (layout.bias() + 1) / 2; step > 0; step /= 2) {
    build_power +=
        fmt::format("  if (rest >= {0}.0) {{ power *= {1}; rest -= {0}.0; }}\n", step, power_of_two(step));
    find_exponent += fmt::format("  if (significand >= {}) {{ significand *= {}; exponent += {}.0; }}\n",
                                 power_of_two(step), power_of_two(-step), step);
  }
  using fmt::arg;
  return fmt::format(fmt::runtime(std::string(decoder).append(encoder)), arg("name", layout.name),
                     arg("bias", layout.bias()), arg("upper_half", layout.bias() + 1),
                     arg("top_exponent", layout.top_exponent()),
                     arg("smallest_normal", power_of_two(1 - layout.bias())),
                     arg("largest_shift", power_of_two(layout.bias() - 1)),
                     arg("mantissa_step", power_of_two(-layout.mantissa_bits)),
                     arg("build_power", build_power), arg("find_exponent", find_exponent),
                     arg("split_bytes", layout.is_ieee32() ? split_ieee32 : split_float24),
                     arg("join_bytes", layout.is_ieee32() ? join_ieee32 : join_float24));
}

}  // namespace argand::pack
