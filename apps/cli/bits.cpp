// argand bits: how values are stored in a texel.
#include <fmt/format.h>

#include <array>

#include "base/text.hpp"
#include "common.hpp"
#include "console.hpp"
#include "pack/layout.hpp"

namespace argand::cli {
namespace {

/// A value as one format stores it.
struct Stored {
  Shape bytes;
  Index sign = 0;
  Index exponent = 0;
  Index mantissa = 0;
  float decoded = 0;
};

Stored store(const pack::Format& format, double value, bool clamp) {
  const pack::Layout& layout = pack::Layout::of(format);
  std::array<std::uint8_t, pack::texel_bytes> texel{};
  Stored stored;
  pack::encode(format, std::span(&value, 1), texel, {.clamp = clamp});
  pack::decode(format, texel, std::span(&stored.decoded, 1));
  Index bits = 0;
  for (int channel = 0; channel < layout.channels(); ++channel) {
    stored.bytes.push_back(texel[channel]);
    bits = bits << 8 | texel[layout.is_ieee32() ? layout.channels() - 1 - channel : channel];
  }
  stored.sign = bits >> (layout.bits() - 1);
  stored.exponent = bits >> layout.mantissa_bits & layout.top_exponent();
  stored.mantissa = bits & ((1 << layout.mantissa_bits) - 1);
  return stored;
}

std::string explain(const pack::Layout& layout, const Stored& stored, double value) {
  const bool special = stored.exponent == layout.top_exponent();
  std::string exponent = "infinity or NaN";
  std::string mantissa = stored.mantissa == 0 ? "infinity" : "NaN";
  std::string error;
  if (!special) {
    exponent = stored.exponent == 0 ? fmt::format("zero or subnormal: 2^{}", 1 - layout.bias())
                                    : fmt::format("2^({} - {}) = 2^{}", stored.exponent, layout.bias(),
                                                  stored.exponent - layout.bias());
    mantissa =
        fmt::format("{} + {} / 2^{}", stored.exponent == 0 ? 0 : 1, stored.mantissa, layout.mantissa_bits);
    error = stored.decoded == value ? " (exact)" : fmt::format(" (off by {:.2g})", stored.decoded - value);
  }
  const auto field = [&](std::string_view name, Index number, int width, std::string_view meaning) {
    return fmt::format("  {:<10}{:<{}}{}\n", name, fmt::format("{:0{}b}", number, width),
                       layout.mantissa_bits + 2, meaning);
  };
  std::string bytes;
  for (std::size_t channel = 0; channel < stored.bytes.size(); ++channel) {
    bytes += fmt::format("{}{} {}", channel == 0 ? "" : ", ", "RGBA"[channel], stored.bytes[channel]);
  }
  return field("sign", stored.sign, 1, stored.sign == 1 ? "-" : "+") +
         field("exponent", stored.exponent, layout.exponent_bits, exponent) +
         field("mantissa", stored.mantissa, layout.mantissa_bits, mantissa) +
         fmt::format("  bytes     {}\n  decoded   {}{}\n", bytes, static_cast<double>(stored.decoded), error);
}

void run(const Arguments& arguments) {
  const pack::Format format = chosen_format(arguments).value_or(pack::Format::parse("ieee32"));
  std::vector<Json> objects;
  std::vector<std::string> paragraphs;
  for (const std::string& text : arguments.list("VALUE")) {
    const std::optional<double> value = parse_real(text);
    if (!value) wrong_usage("'{}' is not a number that f64 holds, such as 123.456, -1e-3, inf or nan", text);
    const Stored stored = store(format, *value, arguments.has("--clamp"));
    paragraphs.push_back(fmt::format("{} as {}\n{}", *value, format.name(),
                                     explain(pack::Layout::of(format), stored, *value)));
    Json& json = objects.emplace_back();
    json.add("value", *value)
        .add("sign", stored.sign)
        .add("exponent", stored.exponent)
        .add("mantissa", stored.mantissa);
    json.add("bytes", stored.bytes).add("decoded", static_cast<double>(stored.decoded));
  }
  print(arguments.has("--json") ? Json().add("format", format.name()).add("values", std::move(objects)).text()
                                : fmt::format("{}", fmt::join(paragraphs, "\n")));
}

}  // namespace

Command bits_command() {
  return {
      "bits",
      "Show a value's sign, exponent, mantissa and bytes",
      {{"VALUE", "", "Numbers; put -- before one such as -inf", Option::Count::one_or_more},
       format_option("Default: ieee32"),
       {"--clamp", "", "Show a value that is out of range as the nearest finite one, instead of failing"}},
      run};
}

}  // namespace argand::cli
