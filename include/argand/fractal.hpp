#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "argand/device.hpp"
#include "argand/error.hpp"
#include "argand/shape.hpp"

namespace argand::fractal {

/// A real number with every digit that it was given.
class Decimal {
 public:
  /// The shortest decimal that rounds to `value`. Throws `Error` unless it is finite.
  Decimal(double value = 0);

  /// Reads text such as "1.5", "-.25" or "3e-40". Throws `Error` for anything else.
  template <std::convertible_to<std::string_view> Text>
  Decimal(const Text& text) : text_(checked(text)) {}

  /// The number in plain ASCII, which reads back as the same number.
  [[nodiscard]] const std::string& text() const noexcept { return text_; }

  /// The nearest `double`: zero or infinity if the number is out of its range.
  [[nodiscard]] double to_double() const;

 private:
  static std::string checked(std::string_view text);

  std::string text_;
};

/// A complex number whose parts are exact decimals.
class Point {
 public:
  Point() = default;
  Point(Decimal real, Decimal imag) : real_(std::move(real)), imag_(std::move(imag)) {}

  /// Reads "-0.8+0.156i", "-0.8 + 0.156j", "-0.8,0.156", "(1+2j)", "0.73i", "-i" or "0.25", with an ASCII or
  /// a typographic minus. Throws `Error` for anything else.
  template <std::convertible_to<std::string_view> Text>
  Point(const Text& text) : Point(parse(text)) {}

  [[nodiscard]] const Decimal& real() const noexcept { return real_; }
  [[nodiscard]] const Decimal& imag() const noexcept { return imag_; }

  /// As "-0.8+0.156i".
  [[nodiscard]] std::string text() const;

 private:
  static Point parse(std::string_view text);

  Decimal real_;
  Decimal imag_;
};

/// What is iterated, and where it starts.
class Formula {
 public:
  [[nodiscard]] const Point& constant() const noexcept { return constant_; }

 private:
  friend Formula julia(const Point& constant);
  explicit Formula(Point constant) : constant_(std::move(constant)) {}

  Point constant_;
};

/// z ← z² + `constant`, starting from each point of the picture.
Formula julia(const Point& constant);

/// A picture to compute. Of W × H samples, the one in column x and row y (from the top) lies at
///
///     center + radius · ((2x + 1 − W) + (H − 2y − 1) i) / H.
struct Scene {
  Formula formula = julia("-0.8+0.156i");
  Point center{};
  /// Half the picture's height. Without it, the picture shows the whole set.
  std::optional<Decimal> radius{};
  /// The size in pixels.
  std::int64_t width = 1920;
  std::int64_t height = 1080;
  /// A point that has not escaped after this many steps counts as part of the set.
  std::int64_t iterations = 1000;
  /// From 2 to 1e9, and no less than the size of the constant. Small values give uneven smooth values.
  double escape_radius = 256;
  /// Each pixel has `supersample` × `supersample` samples, from 1 to 16. Use 1 for one count to a pixel.
  int supersample = 3;
};

namespace detail {
struct FieldState;
struct PaletteState;
}  // namespace detail

/// How fast each sample of a scene escapes. It is immutable and cheap to copy.
class Field {
 public:
  /// The scene that was rendered, with its radius filled in.
  [[nodiscard]] const Scene& scene() const noexcept;

  /// The rows and columns of samples: (height · supersample, width · supersample).
  [[nodiscard]] const Shape& shape() const noexcept;

  /// For each sample, row by row: the smallest n ≥ 1 with |z_n| > R, the escape radius, or -1 if there is
  /// none within the scene's iterations.
  [[nodiscard]] std::span<const std::int32_t> counts() const noexcept;

  /// The counts without their steps, n − log2(ln |z_n| / ln R). NaN where the count is -1.
  [[nodiscard]] std::span<const float> smooth() const noexcept;

 private:
  friend Field render(const Device& device, const Scene& scene);
  explicit Field(std::shared_ptr<const detail::FieldState> state) : state_(std::move(state)) {}

  std::shared_ptr<const detail::FieldState> state_;
};

/// Iterates every sample on `device`, in a precision that follows the view. Throws `Error` for a scene that
/// makes no sense, and for a view so deep that the device could not tell neighbouring samples apart.
Field render(const Device& device, const Scene& scene = {});

class Picture;

struct ColorOptions {
  /// The most threads to use; 0 means one for each processor. The picture does not depend on it.
  int threads = 0;
};

/// A colour for each smooth value, and one for the set itself.
class Palette {
 public:
  /// The first of `names()`.
  Palette();

  /// Throws `Error`, listing the names, if there is no such palette. "classic" is the set in green on black.
  static Palette named(std::string_view name);
  static std::vector<std::string> names();

 private:
  friend Picture colorize(const Field& field, const Palette& palette, const ColorOptions& options);
  explicit Palette(std::shared_ptr<const detail::PaletteState> state) : state_(std::move(state)) {}

  std::shared_ptr<const detail::PaletteState> state_;
};

/// Pixels in sRGB: red, green and blue in turn, row by row from the top.
class Picture {
 public:
  [[nodiscard]] std::int64_t width() const noexcept { return width_; }
  [[nodiscard]] std::int64_t height() const noexcept { return height_; }

  /// From 0 to 65535.
  [[nodiscard]] std::span<const std::uint16_t> rgb16() const noexcept { return values_; }
  /// A copy rounded to bytes.
  [[nodiscard]] std::vector<std::uint8_t> rgb8() const;

 private:
  friend Picture colorize(const Field& field, const Palette& palette, const ColorOptions& options);
  Picture(std::int64_t width, std::int64_t height);

  std::int64_t width_;
  std::int64_t height_;
  std::vector<std::uint16_t> values_;
};

/// Colours each sample, and averages those of one pixel in linear light.
Picture colorize(const Field& field, const Palette& palette = {}, const ColorOptions& options = {});

}  // namespace argand::fractal
