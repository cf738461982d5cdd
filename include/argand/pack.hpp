#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "argand/error.hpp"

namespace argand::pack {

struct Layout;

/// A way to store one number in a texel of four bytes: R, G, B and A.
///
/// | Name | Bytes |
/// |---|---|
/// | `ieee32` | The bytes of an IEEE 754 float, lowest first. |
/// | `float24` | R: the sign and 7 exponent bits with bias 63. G, B: 16 mantissa bits, high byte first. |
///
/// Both have signed zeros, subnormals, infinities and NaN, as in IEEE 754.
class Format {
 public:
  /// Throws `Error` for an unknown name.
  static Format parse(std::string_view name);

  [[nodiscard]] std::string name() const;

 private:
  friend struct Layout;
  explicit Format(std::shared_ptr<const Layout> layout) : layout_(std::move(layout)) {}

  std::shared_ptr<const Layout> layout_;
};

struct EncodeOptions {
  /// Stores a value that is out of range as the nearest finite one, instead of throwing.
  bool clamp = false;
};

/// Writes four bytes for each value, rounded to nearest with ties to even. A format that does not use alpha
/// sets it to 255. The spans must not overlap.
///
/// A finite value that would round to infinity is out of range. Without `clamp`, that throws an `Error` with
/// the number of such values and their extremes, and leaves `texels` unspecified. Returns how many were
/// clamped.
std::int64_t encode(const Format& format, std::span<const float> values, std::span<std::uint8_t> texels,
                    const EncodeOptions& options = {});
std::int64_t encode(const Format& format, std::span<const double> values, std::span<std::uint8_t> texels,
                    const EncodeOptions& options = {});

/// Reads four bytes for each value, without any rounding. The spans must not overlap.
void decode(const Format& format, std::span<const std::uint8_t> texels, std::span<float> values);

}  // namespace argand::pack
