// The catalogue: names, ranges and worst errors.
#include "base/error.hpp"
#include "pack/layout.hpp"

namespace argand::pack {
namespace {

/// A format of 24 bits with even steps. `glsl.cpp` has the shader text of each.
struct Terrain {
  std::string_view name;
  double steps_per_metre;
  int sea_level_code;
};

constexpr Terrain terrains[] = {
    {"terrain-rgb", 10, 100'000},
    {"terrarium", 256, 1 << 23},
};

/// One bit would leave no normal numbers, and nine would pass the range of the floats that shaders compute
/// in.
constexpr int fewest_exponent_bits = 2;
constexpr int most_exponent_bits = 8;

std::string split_name(const FloatLayout& split) {
  return fmt::format("float:e{}m{}", split.exponent_bits, split.mantissa_bits);
}

std::vector<FloatLayout> splits_of(int bits) {
  std::vector<FloatLayout> splits;
  for (int exponent_bits = fewest_exponent_bits; exponent_bits <= most_exponent_bits; ++exponent_bits) {
    splits.push_back({exponent_bits, bits - 1 - exponent_bits});
  }
  return splits;
}

Layout float_layout(std::string_view name, const FloatLayout& split) {
  return {.name = std::string(name), .range = {-split.largest(), split.largest()}, .floating = split};
}

Layout terrain_layout(const Terrain& terrain) {
  const FixedLayout fixed{.is_linear = false,
                          .bits = 24,
                          .steps = terrain.steps_per_metre,
                          .origin_code = terrain.sea_level_code};
  return {.name = std::string(terrain.name),
          .range = {fixed.value(0), fixed.value(fixed.top_code())},
          .fixed = fixed};
}

Layout linear_layout(std::string_view name, int bits, Range range) {
  const double span = range.highest - range.lowest;
  if (!(span > 0) || !std::isfinite(span)) {
    fail(ErrorCode::invalid_argument, "{} cannot span {} to {}: a range rises, and its width is finite", name,
         range.lowest, range.highest);
  }
  return {.name = std::string(name),
          .range = range,
          .fixed = FixedLayout{true, bits, std::ldexp(1, bits) - 1, span, range.lowest}};
}

Layout layout_named(std::string_view name, Range range) {
  if (name == "ieee32") return float_layout(name, {8, 23});
  if (name == "float24" || name == "float:e7m16") return float_layout("float24", {7, 16});
  if (name == "linear16") return linear_layout(name, 16, range);
  if (name == "linear24") return linear_layout(name, 24, range);
  std::string terrain_names;
  for (const Terrain& terrain : terrains) {
    if (name == terrain.name) return terrain_layout(terrain);
    terrain_names.append(", ").append(terrain.name);
  }
  for (const int bits : {16, 24}) {
    for (const FloatLayout& split : splits_of(bits)) {
      if (name == split_name(split)) return float_layout(name, split);
    }
  }
  fail(ErrorCode::invalid_argument, "there is no format named '{}'; {}", name,
       name.starts_with("float:")
           ? "in float:eEmM, E is from 2 to 8 and 1 + E + M is 16 or 24, as in float:e5m10"
           : "the formats are ieee32, float24, float:eEmM, linear16, linear24" + terrain_names);
}

}  // namespace

Format Format::parse(std::string_view name) {
  return Format(std::make_shared<Layout>(layout_named(name, {})));
}

Format Format::parse(std::string_view name, Range range) {
  auto layout = std::make_shared<Layout>(layout_named(name, range));
  if (!layout->is_linear()) {
    fail(ErrorCode::invalid_argument, "{} has a range of its own; only linear16 and linear24 take one", name);
  }
  return Format(std::move(layout));
}

std::string Format::name() const { return layout_->name; }

int Format::bits() const { return layout_->bits(); }

Range Format::range() const { return layout_->range; }

double Format::max_error() const {
  return layout_->fixed ? layout_->fixed->step() / 2
                        : layout_->floating->smallest_normal() * max_relative_error();
}

double Format::max_relative_error() const {
  return layout_->fixed ? 0 : std::ldexp(1, -layout_->floating->mantissa_bits - 1);
}

bool Layout::is_out_of_range(double value) const {
  if (floating) return std::isfinite(value) && std::abs(value) >= floating->overflow();
  const double code = fixed->nearest_code(value);
  return code < 0 || code > fixed->top_code();
}

std::vector<Format> float_formats(int bits) {
  std::vector<Format> formats;
  for (const FloatLayout& split : splits_of(bits)) formats.push_back(Format::parse(split_name(split)));
  return formats;
}

std::vector<Format> terrain_formats() {
  std::vector<Format> formats;
  for (const Terrain& terrain : terrains) formats.push_back(Format::parse(terrain.name));
  return formats;
}

std::vector<Format> common_formats() {
  std::vector<Format> formats;
  for (const char* name : {"ieee32", "float24", "float:e5m10", "float:e8m7", "linear16", "linear24"}) {
    formats.push_back(Format::parse(name));
  }
  for (const Format& format : terrain_formats()) formats.push_back(format);
  return formats;
}

std::string describe_range(const Format& format) {
  const auto [lowest, highest] = format.range();
  return Layout::of(format).fixed ? fmt::format("{} to {}", lowest, highest)
                                  : fmt::format("{:.8g} to {:.8g}", lowest, highest);
}

std::string describe_error(const Format& format) {
  if (Layout::of(format).fixed) return fmt::format("{:.7g}", format.max_error());
  return fmt::format("2^{} of the value, or 2^{} near zero", std::ilogb(format.max_relative_error()),
                     std::ilogb(format.max_error()));
}

}  // namespace argand::pack
