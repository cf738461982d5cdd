// The catalogue: names, ranges and worst errors.
#include "base/error.hpp"
#include "base/named.hpp"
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
  const double relative_error = std::ldexp(1, -split.mantissa_bits - 1);
  return {.name = std::string(name),
          .range = {-split.largest(), split.largest()},
          .max_error = split.smallest_normal() * relative_error,
          .max_relative_error = relative_error,
          .floating = split};
}

Layout terrain_layout(const Terrain& terrain) {
  const FixedLayout fixed{.is_linear = false,
                          .bits = 24,
                          .steps = terrain.steps_per_metre,
                          .origin_code = terrain.sea_level_code};
  return {.name = std::string(terrain.name),
          .range = {fixed.value(0), fixed.value(fixed.top_code())},
          .max_error = fixed.step() / 2,
          .fixed = fixed};
}

Layout linear_layout(std::string_view name, int bits, Range range) {
  const double span = range.highest - range.lowest;
  if (!(span > 0) || !std::isfinite(span)) {
    fail(ErrorCode::invalid_argument, "{} cannot span {} to {}: a range rises, and its width is finite", name,
         range.lowest, range.highest);
  }
  const FixedLayout fixed{true, bits, std::ldexp(1, bits) - 1, span, range.lowest};
  return {.name = std::string(name), .range = range, .max_error = fixed.step() / 2, .fixed = fixed};
}

constexpr Named<DepthLayout> depths[]{
    {"three-depth", {{255 << 16, 255 << 8, 255, 1}, 255.0 * (1 << 24)}},
    {"three-depth-r166", {{1, 1 << 8, 1 << 16, 1 << 24}, 0x1p32, true}},
    {"unity-depth", {{255 * 255 * 255, 255 * 255, 255, 1}, 255.0 * 255 * 255 * 255}}};

/// Radiance's exponents below 10 would make steps that are subnormal floats, and it writes none of them.
constexpr Named<SharedExponentLayout> shared_exponents[]{{"rgbe", {8, 136, 10}}, {"rgb9e5", {9, 24, 0}}};

constexpr Range usual_rgbm_range{0, 6};

Layout depth_layout(const Named<DepthLayout>& depth) {
  // With A as the highest digit, the highest code is a step short of 1.
  const double error = (depth.value.is_reversed ? 1 : 0.5) / depth.value.steps;
  return {.name = std::string(depth.name), .range = {0, 1}, .max_error = error, .engine = depth.value};
}

Layout shared_exponent_layout(const Named<SharedExponentLayout>& colour) {
  const SharedExponentLayout& shared = colour.value;
  return {.name = std::string(colour.name),
          .range = {0, shared.largest()},
          .max_error = shared.step(shared.lowest_exponent) / 2,
          .max_relative_error = 1 / (shared.mantissa_codes() - 1),
          .engine = shared};
}

Layout rgbm_layout(Range range) {
  if (range.lowest != 0 || !(range.highest > 0) || !std::isfinite(range.highest)) {
    fail(ErrorCode::invalid_argument, "rgbm cannot span {} to {}: its range rises from 0 to a finite number",
         range.lowest, range.highest);
  }
  return {.name = "rgbm",
          .range = range,
          .max_error = range.highest / 65025,
          .max_relative_error = 1.0 / 255,
          .engine = MultiplierLayout{range.highest}};
}

Layout layout_named(std::string_view name, std::optional<Range> range) {
  if (name == "ieee32") return float_layout(name, {8, 23});
  if (name == "float24" || name == "float:e7m16") return float_layout("float24", {7, 16});
  if (name == "linear16") return linear_layout(name, 16, range.value_or(Range()));
  if (name == "linear24") return linear_layout(name, 24, range.value_or(Range()));
  if (name == "rgbm") return rgbm_layout(range.value_or(usual_rgbm_range));
  std::string other_names;
  const auto is_named = [&](std::string_view other) {
    other_names.append(", ").append(other);
    return name == other;
  };
  for (const Terrain& terrain : terrains) {
    if (is_named(terrain.name)) return terrain_layout(terrain);
  }
  for (const auto& depth : depths) {
    if (is_named(depth.name)) return depth_layout(depth);
  }
  for (const auto& colour : shared_exponents) {
    if (is_named(colour.name)) return shared_exponent_layout(colour);
  }
  for (const int bits : {16, 24}) {
    for (const FloatLayout& split : splits_of(bits)) {
      if (name == split_name(split)) return float_layout(name, split);
    }
  }
  fail(ErrorCode::invalid_argument, "there is no format named '{}'; {}", name,
       name.starts_with("float:")
           ? "in float:eEmM, E is from 2 to 8 and 1 + E + M is 16 or 24, as in float:e5m10"
           : "the formats are ieee32, float24, float:eEmM, linear16, linear24" + other_names + ", rgbm");
}

}  // namespace

Format Format::parse(std::string_view name) {
  return Format(std::make_shared<Layout>(layout_named(name, {})));
}

Format Format::parse(std::string_view name, Range range) {
  auto layout = std::make_shared<Layout>(layout_named(name, range));
  if (!layout->takes_range()) {
    fail(ErrorCode::invalid_argument, "{} has a range of its own; only linear16, linear24 and rgbm take one",
         name);
  }
  return Format(std::move(layout));
}

std::string Format::name() const { return layout_->name; }

int Format::bits() const { return layout_->bits(); }

Range Format::range() const { return layout_->range; }

int Format::channels() const { return layout_->channels(); }

double Format::max_error() const { return layout_->max_error; }

double Format::max_relative_error() const { return layout_->max_relative_error; }

bool Layout::is_out_of_range(double value) const {
  if (engine) return std::visit([&](const auto& kind) { return kind.is_out_of_range(value); }, *engine);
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

std::vector<Format> engine_formats() {
  std::vector<Format> formats;
  for (const auto& depth : depths) formats.push_back(Format::parse(depth.name));
  for (const auto& colour : shared_exponents) formats.push_back(Format::parse(colour.name));
  formats.push_back(Format::parse("rgbm"));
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
  if (format.max_relative_error() == 0) return fmt::format("{:.7g}", format.max_error());
  if (format.channels() > 1) {
    return fmt::format("1/{:.0f} of the brightest channel, or {:.2g}", 1 / format.max_relative_error(),
                       format.max_error());
  }
  return fmt::format("2^{} of the value, or 2^{} near zero", std::ilogb(format.max_relative_error()),
                     std::ilogb(format.max_error()));
}

}  // namespace argand::pack
