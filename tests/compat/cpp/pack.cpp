// Packed floats. The bytes follow from each format's definition.
#include <argand/pack.hpp>
#include <array>
#include <cmath>
#include <vector>

#include "check.hpp"

namespace pack = argand::pack;
using argand::ErrorCode;
using pack::Format;
using Texel = std::array<std::uint8_t, 4>;

namespace {

template <class Real>
void stores(const Format& format, Real value, const Texel& expected) {
  std::array<Real, 1> values{value};
  Texel texel{};
  check(pack::encode(format, values, texel) == 0 && texel == expected, "a value's bytes");
  values[0] = 0;
  pack::decode(format, texel, values);
  check(values[0] == value || (std::isnan(values[0]) && std::isnan(value)), "the bytes' value");
}

template <class Real>
void everything() {
  stores<Real>(Format::parse("ieee32"), -1.5, {0, 0, 0xc0, 0xbf});
  stores<Real>(Format::parse("float24"), -1.5, {0xbf, 0x80, 0, 255});
  stores<Real>(Format::parse("float:e5m10"), -1.5, {0xbe, 0, 0, 255});
  stores<Real>(Format::parse("linear16", {0, 65535}), 258, {1, 2, 0, 255});
  stores<Real>(Format::parse("linear24"), 1, {255, 255, 255, 255});
  stores<Real>(Format::parse("terrain-rgb"), 0, {1, 134, 160, 255});
  stores<Real>(Format::parse("terrarium"), 2.5, {128, 2, 128, 255});
  stores<Real>(Format::parse("terrarium"), NAN, {0, 0, 0, 0});

  const std::vector<Real> values{-2, 1e6};
  std::vector<std::uint8_t> texels(8);
  const Format half = Format::parse("float:e5m10");
  const pack::EncodeOptions options{.clamp = true};
  check(pack::encode(half, values, texels, options) == 1, "clamping");
  check(throws(ErrorCode::unsupported, [&] { pack::encode(half, values, texels); }), "a refusal");
  check(pack::measure_range(values) == pack::Range{.lowest = -2, .highest = 1e6}, "measure_range");
  const pack::Tolerance tolerance{.max_error = 100, .max_relative_error = 0.01};
  check(pack::choose_format(values, tolerance).bits() == 16, "choose_format");
}

}  // namespace

int main() {
  everything<float>();
  everything<double>();
  const Format half = Format::parse("float:e5m10");
  check(half.name() == "float:e5m10" && half.bits() == 16 && half.range().highest == 65504, "a format");
  check(half.max_relative_error() == 0x1p-11 && half.max_error() == 0x1p-25, "its errors");
  check(Format::parse("linear16").range() == pack::Range{}, "a linear format spans 0 to 1 by default");
  check(throws(ErrorCode::invalid_argument, [] { Format::parse("float7"); }), "an unknown format");
}
