#include "io/image/packed.hpp"

#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/input.hpp"
#include "io/table/lines.hpp"
#include "pack/layout.hpp"

namespace argand::io {
namespace {

constexpr const char* pack_keyword = "argand:pack";

/// Where a single axis wraps: a width that every GPU with WebGL or OpenGL ES can hold as a texture.
constexpr Index wrap_width = 2048;

std::string to_text(const PackedArray& array) {
  const auto [lowest, highest] = array.format.range();
  std::vector<std::string> lengths;
  for (const Index length : array.shape) lengths.push_back(std::to_string(length));
  return fmt::format(
      "version=1 format={}{} shape={} type={}", array.format.name(),
      pack::Layout::of(array.format).takes_range() ? fmt::format(" range={},{}", lowest, highest) : "",
      join_texts(lengths, ","), array.complex ? "complex" : "real");
}

/// Fields that it does not know are passed over: a change that matters gets a new version.
PackedArray parse_description(std::string_view text) {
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
    fail(ErrorCode::bad_file, "its {} text chunk is damaged", pack_keyword);
  }
  pack::Format format = pack::Format::parse(fields["format"]);
  if (pack::Layout::of(format).takes_range()) {
    const std::optional<pack::Range> range = parse_range(fields["range"]);
    if (!range)
      fail(ErrorCode::bad_file, "its {} text chunk is damaged: {} has no range", pack_keyword, format.name());
    format = pack::Format::parse(format.name(), *range);
  }
  const PackedArray array{format, *shape, type == "complex"};
  if (!array.suits_format())
    fail(ErrorCode::bad_file, "its {} text chunk is damaged: it describes no colours", pack_keyword);
  return array;
}

pack::Format stated_format(const UnpackOptions& options) {
  if (!options.format)
    fail(ErrorCode::bad_file, "it does not say how it was packed; name its format with --format");
  if (options.range) return pack::Format::parse(*options.format, *options.range);
  pack::Format format = pack::Format::parse(*options.format);
  if (pack::Layout::of(format).takes_range()) {
    fail(ErrorCode::bad_file, "it does not say which range {} spans; give it with --range", format.name());
  }
  return format;
}

PackedArray describe(const Dataset& picture, const Annotations& text, const UnpackOptions& options) {
  const Shape size{picture.shape()[0], picture.shape()[1]};
  const auto chunk = text.find(pack_keyword);
  if (chunk == text.end()) {
    PackedArray array{stated_format(options), size, false};
    if (array.format.channels() > 1) array.shape.push_back(array.format.channels());
    return array;
  }
  PackedArray array = parse_description(chunk->second);
  if (options.format && pack::Format::parse(*options.format).name() != array.format.name()) {
    fail(ErrorCode::bad_file, "it was packed as {}, not {}", array.format.name(), *options.format);
  }
  if (options.range && options.range != array.format.range()) {
    fail(ErrorCode::bad_file, "it was packed over the range {}", pack::describe_range(array.format));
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

/// Only the formats of 32 bits and a transparent texel need the fourth channel.
bool needs_alpha(const pack::Format& format, Bytes texels) {
  for (std::size_t alpha = 3; alpha < texels.size(); alpha += pack::texel_bytes) {
    if (texels[alpha] != 255) return true;
  }
  return format.bits() == 32;
}

/// A picture that uses it is in another format, and would give wrong numbers without a sign of it.
void check_unused_blue(const pack::Format& format, Bytes texels) {
  for (std::size_t at = 0; format.bits() == 16 && at < texels.size(); at += pack::texel_bytes) {
    if (texels[at + 2] == 0 || texels[at + 3] == 0) continue;
    fail(ErrorCode::bad_file, "its blue channel is in use, which {} leaves at 0", format.name());
  }
}

}  // namespace

bool PackedArray::suits_format() const {
  return format.channels() == 1 || (!complex && !shape.empty() && shape.back() == format.channels());
}

Index PackedArray::texels() const { return element_count(shape) * (complex ? 2 : 1) / format.channels(); }

bool PackedArray::wraps() const { return shape.size() < (format.channels() == 1 ? 2 : 3); }

Index PackedArray::columns() const { return wraps() ? std::min(texels(), wrap_width) : texels() / shape[0]; }

Index PackedArray::rows() const { return divide_up(texels(), columns()); }

Index PackedArray::texels_in_pixel() const { return wraps() ? (complex ? 2 : 1) : columns() / shape[1]; }

std::optional<PackedArray> packing_of(const Annotations& text) {
  const auto chunk = text.find(pack_keyword);
  return chunk == text.end() ? std::nullopt : std::optional(parse_description(chunk->second));
}

std::optional<pack::Range> parse_range(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, ',');
  if (ends.size() != 2 || !parse_real(ends[0]) || !parse_real(ends[1])) return std::nullopt;
  return pack::Range{*parse_real(ends[0]), *parse_real(ends[1])};
}

void check_suits_format(const PackedArray& array) {
  if (array.suits_format()) return;
  fail(ErrorCode::unsupported,
       "{} holds red, green and blue, so the last axis must be 3 real numbers, but the shape is {}{}",
       array.format.name(), to_string(array.shape), array.complex ? ", of complex ones" : "");
}

void write_packed(Output& output, const Dataset& values, const pack::Format& format,
                  const pack::EncodeOptions& options) {
  const PackedArray array{format, values.shape(), values.is_complex()};
  check_suits_format(array);
  Dataset picture = Dataset::of<std::uint8_t>({array.rows(), array.columns(), pack::texel_bytes});
  std::ranges::fill(picture.span<std::uint8_t>(), 0);
  const std::span texels = picture.span<std::uint8_t>().first(array.texels() * pack::texel_bytes);
  with_reals(values, [&](auto reals) { pack::encode(format, reals, texels, options); });
  const Shape stored_shape{array.rows(), array.columns(), needs_alpha(format, texels) ? 4 : 3};
  output.write(std::move(picture).resized(stored_shape), {{pack_keyword, to_text(array)}});
}

Unpacked unpack(const Dataset& picture, const Annotations& text, const UnpackOptions& options) {
  const PackedArray array = describe(picture, text, options);
  if (picture.number() != number_of<std::uint8_t>)
    fail(ErrorCode::bad_file, "it has {} bits a channel, not 8 without a sign", 8 * picture.number().bytes);
  if (array.format.bits() == 32 && channels_of_picture(picture.shape()) % 2 != 0) {
    fail(ErrorCode::bad_file, "it has no alpha channel, where {} keeps a byte", array.format.name());
  }
  const pack::Layout& layout = pack::Layout::of(array.format);
  const Number natural =
      layout.floating || layout.is<pack::SharedExponentLayout>() ? number_of<float> : number_of<double>;
  Dataset values(array.shape, options.number.value_or(natural), array.complex);
  const auto [lowest, highest] = array.format.range();
  if (values.number() == number_of<float> && std::max(-lowest, highest) > std::numeric_limits<float>::max()) {
    fail(ErrorCode::unsupported, "its range, {}, does not fit in f32", pack::describe_range(array.format));
  }
  const Dataset rgba = to_rgba(picture);
  const Bytes texels = rgba.span<std::uint8_t>().first(array.texels() * pack::texel_bytes);
  check_unused_blue(array.format, texels);
  with_reals(values, [&](auto reals) { pack::decode(array.format, texels, reals); });
  return {std::move(values), array.format};
}

Unpacked read_packed(const std::string& path, const UnpackOptions& options) {
  Annotations text;
  const Dataset picture = read_lossless_picture(path, text);
  try {
    return unpack(picture, text, options);
  } catch (const Error& error) {
    fail(ErrorCode::bad_file, "cannot unpack '{}': {}", path, error.what());
  }
}

}  // namespace argand::io
