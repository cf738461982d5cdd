#include "pack/template.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace argand::pack {
namespace {

std::string with_a_point(const std::string& digits) {
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

}  // namespace

std::string fill(std::string_view text, const Blanks& blanks) {
  std::string filled;
  for (std::size_t open = 0; (open = text.find('@')) != std::string_view::npos;) {
    const std::size_t close = text.find('@', open + 1);
    filled += text.substr(0, open);
    filled += fill(blanks.at(std::string(text.substr(open + 1, close - open - 1))), blanks);
    text.remove_prefix(close + 1);
  }
  return filled.append(text);
}

std::string literal(double value) { return with_a_point(fmt::format("{}", value)); }

std::string float_literal(double value) { return with_a_point(fmt::format("{}", static_cast<float>(value))); }

Blanks blanks_of(const Layout& layout) {
  Blanks blanks{{"name", layout.name}, {"id", layout.name}};
  std::ranges::replace_if(
      blanks["id"], [](char letter) { return letter == ':' || letter == '-'; }, '_');
  blanks["lowest"] = literal(layout.range.lowest);
  blanks["highest"] = literal(layout.range.highest);
  if (layout.engine) return blanks;
  if (layout.fixed) {
    blanks["top_code"] = literal(layout.fixed->top_code());
    return blanks;
  }
  const FloatLayout& split = *layout.floating;
  blanks["bias"] = literal(split.bias());
  blanks["top_exponent"] = literal(split.top_exponent());
  blanks["smallest_normal"] = literal(split.smallest_normal());
  blanks["mantissa_codes"] = literal(1 << split.mantissa_bits);
  blanks["sign_code"] = literal(std::ldexp(1, split.bits() - 1));
  blanks["infinity_code"] = literal(split.infinity_code());
  blanks["nan_code"] = literal(split.nan_code());
  return blanks;
}

}  // namespace argand::pack
