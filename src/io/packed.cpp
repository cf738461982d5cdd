#include "io/packed.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/input.hpp"
#include "pack/layout.hpp"

namespace argand::io {
namespace {

constexpr const char* keyword = "argand:pack";

/// Where a single axis wraps: a width that every GPU with WebGL or OpenGL ES can hold as a texture.
constexpr Index wrap_width = 2048;

struct Description {
  pack::Format format;
  Shape shape;
  bool complex;

  [[nodiscard]] Index texels() const { return element_count(shape) * (complex ? 2 : 1); }
  [[nodiscard]] Index columns() const {
    return shape.size() < 2 ? std::min(texels(), wrap_width) : texels() / shape[0];
  }
  [[nodiscard]] Index rows() const { return divide_up(texels(), columns()); }
};

std::string to_text(const Description& array) {
  return fmt::format("version=1 format={} shape={} type={}", array.format.name(),
                     fmt::join(array.shape.begin(), array.shape.end(), ","),
                     array.complex ? "complex" : "real");
}

/// Fields that it does not know are passed over: a change that matters gets a new version.
Description parse_description(std::string_view text) {
  std::map<std::string_view, std::string_view> fields;
  for (const std::string_view field : split(text, ' ')) {
    const std::vector<std::string_view> sides = split(field, '=');
    if (sides.size() == 2) fields[sides[0]] = sides[1];
  }
  const std::optional<Index> version = parse_integer(fields["version"]);
  if (version > 1)
    fail(ErrorCode::bad_file, "it is packed in version {}, which needs a newer argand", *version);
  const std::optional<Shape> shape =
      fields.contains("shape") ? parse_integers(fields["shape"], ',') : std::nullopt;
  const std::string_view type = fields["type"];
  if (version != 1 || !shape || element_count(*shape) == 0 || (type != "real" && type != "complex")) {
    fail(ErrorCode::bad_file, "its {} text chunk is damaged", keyword);
  }
  return {pack::Format::parse(fields["format"]), *shape, type == "complex"};
}

Description describe(const Dataset& picture, const PngText& text, const std::optional<pack::Format>& format) {
  const Shape size{picture.shape()[0], picture.shape()[1]};
  const auto chunk = text.find(keyword);
  if (chunk == text.end()) {
    if (!format)
      fail(ErrorCode::bad_file, "it does not say how it was packed; name its format with --format");
    return {*format, size, false};
  }
  Description array = parse_description(chunk->second);
  if (format && format->name() != array.format.name()) {
    fail(ErrorCode::bad_file, "it was packed as {}, not {}", array.format.name(), format->name());
  }
  if (size != Shape{array.rows(), array.columns()}) {
    fail(ErrorCode::bad_file, "it was packed as {}x{} pixels, and has been resized or cropped to {}x{}",
         array.columns(), array.rows(), size[1], size[0]);
  }
  return array;
}

/// A program that optimises PNG files may store the same colours as greys, or leave out an opaque alpha.
Dataset to_rgba(const Dataset& picture) {
  const Index channels = channels_of_picture(picture.shape());
  const Index green = channels < 3 ? 0 : 1;
  Dataset texels = Dataset::of<std::uint8_t>({picture.shape()[0], picture.shape()[1], pack::texel_bytes});
  const Bytes from = picture.span<std::uint8_t>();
  auto to = texels.span<std::uint8_t>().begin();
  for (auto pixel = from.begin(); pixel != from.end(); pixel += channels) {
    const std::uint8_t alpha = channels % 2 == 0 ? pixel[channels - 1] : 255;
    for (const std::uint8_t byte : {pixel[0], pixel[green], pixel[2 * green], alpha}) *to++ = byte;
  }
  return texels;
}

template <class Real>
PackingLoss encode_and_measure(std::span<const Real> values, std::span<std::uint8_t> texels,
                               const pack::Format& format, const pack::EncodeOptions& options) {
  PackingLoss loss{.clamped = pack::encode(format, values, texels, options)};
  Dataset decoded = Dataset::of<float>({std::ssize(values)});
  const std::span<float> stored = decoded.span<float>();
  pack::decode(format, texels, stored);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i])) continue;
    loss.largest_error = std::max(loss.largest_error, std::abs(static_cast<double>(values[i]) - stored[i]));
  }
  return loss;
}

}  // namespace

PackingLoss write_packed(Output& output, const Dataset& values, const pack::Format& format,
                         const pack::EncodeOptions& options) {
  const Description array{format, values.shape(), values.is_complex()};
  Dataset picture = Dataset::of<std::uint8_t>({array.rows(), array.columns(), pack::texel_bytes});
  std::ranges::fill(picture.span<std::uint8_t>(), 0);
  const std::span texels = picture.span<std::uint8_t>().first(array.texels() * pack::texel_bytes);
  const PackingLoss loss = values.number() == number_of<float>
                               ? encode_and_measure(values.span<float>(), texels, format, options)
                               : encode_and_measure(values.span<double>(), texels, format, options);
  const Shape stored_shape{array.rows(), array.columns(), pack::Layout::of(format).channels()};
  output.write(std::move(picture).resized(stored_shape), {{keyword, to_text(array)}});
  return loss;
}

Unpacked read_packed(const std::string& path, const std::optional<pack::Format>& format) {
  PngText text;
  const Dataset picture = read_png(path, text);
  try {
    const Description array = describe(picture, text, format);
    if (picture.number() != number_of<std::uint8_t>)
      fail(ErrorCode::bad_file, "it has 16 bits a channel, not 8");
    if (pack::Layout::of(array.format).channels() == 4 && channels_of_picture(picture.shape()) % 2 != 0) {
      fail(ErrorCode::bad_file, "it has no alpha channel, where {} keeps a byte", array.format.name());
    }
    Dataset values(array.shape, number_of<float>, array.complex);
    const Dataset texels = to_rgba(picture);
    pack::decode(array.format, texels.span<std::uint8_t>().first(array.texels() * pack::texel_bytes),
                 values.span<float>());
    return {std::move(values), array.format};
  } catch (const Error& error) {
    fail(ErrorCode::bad_file, "cannot unpack '{}': {}", path, error.what());
  }
}

}  // namespace argand::io
