// argand bits: how values are stored in a texel.

#include <fmt/ranges.h>

#include <array>
#include <cmath>

#include "base/text.hpp"
#include "cli/pack/format_options.hpp"
#include "cli/shell/console.hpp"
#include "pack/layout.hpp"

namespace argand::cli {
namespace {

constexpr Repeated<Text> values_option{
    {"VALUE", "", "Numbers, or colours as R,G,B; put -- before one such as -inf"}};

/// A value as one format stores it.
struct Stored {
  Shape bytes;
  Index code = 0;
  double decoded = 0;
};

Stored store(const pack::Format& format, double value, bool clamp) {
  const pack::Layout& layout = pack::Layout::of(format);
  std::array<std::uint8_t, pack::texel_bytes> texel{};
  Stored stored;
  pack::encode(format, std::span(&value, 1), texel, {.clamp = clamp});
  pack::decode(format, texel, std::span(&stored.decoded, 1));
  for (int byte = 0; byte < layout.bits() / 8; ++byte) {
    stored.code |= Index{texel[layout.channel_of_byte(byte)]} << 8 * byte;
  }
  const int channels = layout.fixed && texel[3] == 0 ? 4 : layout.bits() / 8;
  for (int channel = 0; channel < channels; ++channel) stored.bytes.push_back(texel[channel]);
  return stored;
}

/// The lines for a float's three fields, which also go to `json`.
std::string explain_fields(const pack::FloatLayout& layout, Index code, Json& json) {
  const Index sign = code >> (layout.bits() - 1);
  const Index exponent = code >> layout.mantissa_bits & layout.top_exponent();
  const Index mantissa = code & ((1 << layout.mantissa_bits) - 1);
  json.add("sign", sign).add("exponent", exponent).add("mantissa", mantissa);

  std::string scale = "infinity or NaN";
  std::string significand = mantissa == 0 ? "infinity" : "NaN";
  if (exponent != layout.top_exponent()) {
    scale = exponent == 0
                ? fmt::format("zero or subnormal: 2^{}", 1 - layout.bias())
                : fmt::format("2^({} - {}) = 2^{}", exponent, layout.bias(), exponent - layout.bias());
    significand = fmt::format("{} + {} / 2^{}", exponent == 0 ? 0 : 1, mantissa, layout.mantissa_bits);
  }
  const auto field = [&](std::string_view name, Index number, int width, std::string_view meaning) {
    return fmt::format("  {:<10}{:<{}}{}\n", name, fmt::format("{:0{}b}", number, width),
                       std::max(layout.mantissa_bits, layout.exponent_bits) + 2, meaning);
  };
  return field("sign", sign, 1, sign == 1 ? "-" : "+") +
         field("exponent", exponent, layout.exponent_bits, scale) +
         field("mantissa", mantissa, layout.mantissa_bits, significand);
}

std::string explain_steps(const pack::Layout& layout, const Stored& stored) {
  if (std::isnan(stored.decoded)) return "  code      none: no data is transparent\n";
  return fmt::format("  code      {} steps of {:.7g} above {}\n", stored.code, layout.fixed->step(),
                     layout.range.lowest);
}

std::string explain_result(const Stored& stored, double value) {
  std::string bytes;
  for (std::size_t channel = 0; channel < stored.bytes.size(); ++channel) {
    bytes += fmt::format("{}{} {}", channel == 0 ? "" : ", ", "RGBA"[channel], stored.bytes[channel]);
  }
  const std::string error =
      stored.decoded == value ? " (exact)" : fmt::format(" (off by {:.2g})", stored.decoded - value);
  return fmt::format("  bytes     {}\n  decoded   {}{}\n", bytes, stored.decoded,
                     std::isfinite(stored.decoded) ? error : "");
}

double number_in(const std::string& text) {
  const std::optional<double> value = parse_real(text);
  if (!value) wrong_usage("'{}' is not a number that f64 holds, such as 123.456, -1e-3, inf or nan", text);
  return *value;
}

/// A depth or a colour has no fields that its bytes do not show.
std::string explain_texel(const pack::Format& format, const std::string& text, bool clamp, Json& json) {
  std::vector<double> given;
  for (const std::string_view part : split(text, ',')) given.push_back(number_in(std::string(part)));
  if (std::ssize(given) != format.channels())
    wrong_usage("{} holds {}, and not '{}'", format.name(),
                format.channels() == 1 ? "one number" : "a colour such as 1,0.5,0.25", text);
  std::array<std::uint8_t, pack::texel_bytes> texel{};
  std::vector<double> decoded(given.size());
  pack::encode(format, given, texel, {.clamp = clamp});
  pack::decode(format, texel, decoded);
  const auto add = [&](std::string_view key, const std::vector<double>& numbers) {
    numbers.size() == 1 ? json.add(key, numbers[0]) : json.add(key, numbers);
  };
  add("value", given);
  json.add("bytes", Shape{texel[0], texel[1], texel[2], texel[3]});
  add("decoded", decoded);
  return fmt::format("{} as {}\n  bytes     R {}, G {}, B {}, A {}\n  decoded   {}\n", fmt::join(given, ", "),
                     format.name(), texel[0], texel[1], texel[2], texel[3], fmt::join(decoded, ", "));
}

void run_bits(const Arguments& arguments) {
  const pack::Format format = format_with_range(arguments, arguments[format_option]);
  const pack::Layout& layout = pack::Layout::of(format);
  std::vector<Json> objects;
  std::vector<std::string> paragraphs;
  for (const std::string& text : arguments[values_option]) {
    if (layout.engine) {
      paragraphs.push_back(explain_texel(format, text, arguments[clamp_option], objects.emplace_back()));
      continue;
    }
    const double value = number_in(text);
    const Stored stored = store(format, value, arguments[clamp_option]);
    Json& json = objects.emplace_back().add("value", value).add("code", stored.code);
    const std::string code =
        layout.fixed ? explain_steps(layout, stored) : explain_fields(*layout.floating, stored.code, json);
    json.add("bytes", stored.bytes).add("decoded", stored.decoded);
    paragraphs.push_back(
        fmt::format("{} as {}\n{}{}", value, format.name(), code, explain_result(stored, value)));
  }
  print(arguments[json_option] ? describe_format(format).add("values", objects).text()
                               : joined(paragraphs, "\n"));
}

}  // namespace

Command bits_command() {
  return {"bits",
          "Show how a format stores a value: its fields and its bytes",
          {values_option, format_option, range_option,
           worded(clamp_option,
                  "Show a value that is out of range as the nearest finite one, instead of failing")},
          run_bits};
}

}  // namespace argand::cli
