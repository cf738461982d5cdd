#include "io/array/raw.hpp"

#include <cmath>

#include "base/text.hpp"
#include "io/input.hpp"
#include "io/parsing.hpp"

namespace argand::io {
namespace {

Dataset decode_frames(Bytes bytes, Index frames, const RawFormat& format, bool is_stored) {
  const bool is_float = format.number.kind == Number::Kind::floating;
  const int size = format.number.bytes;
  Dataset data(series_shape(frames, format.channels),
               {is_float || is_stored ? format.number.kind : Number::Kind::signed_integer, size},
               format.complex);
  const std::span<std::uint8_t> stored = data.span<std::uint8_t>();
  std::ranges::copy(bytes, stored.begin());
  // Flipping the top bit moves zero from the middle of the range.
  if (format.number.kind == Number::Kind::unsigned_integer && !is_stored) {
    for (std::size_t top = format.big_endian ? 0 : size - 1; top < stored.size(); top += size)
      stored[top] ^= 0x80;
  }
  if (format.big_endian != (std::endian::native == std::endian::big)) swap_bytes(data);
  data.medium = Medium::sound;
  data.format = "raw " + type_name(format.number, format.complex);
  data.full_scale = is_float ? 1 : std::ldexp(1, 8 * size - 1);
  data.bit_depth = std::min(8 * size, 32);
  return data;
}

}  // namespace

Decoder raw_decoder(Bytes file, const RawFormat& format, bool is_stored) {
  const Index frame_bytes = format.channels * format.number.bytes * (format.complex ? 2 : 1);
  if (std::ssize(file) % frame_bytes != 0) {
    fail(ErrorCode::bad_file,
         "its {} bytes are no whole number of frames of {} bytes: it is cut off, or of another type",
         file.size(), frame_bytes);
  }
  return {series_shape(std::ssize(file) / frame_bytes, format.channels), [=](Index first, Index count) {
            return decode_frames(file.subspan(first * frame_bytes, count * frame_bytes), count, format,
                                 is_stored);
          }};
}

RawFormat RawFormat::parse(std::string_view name) {
  std::string type = lowercase(name);
  std::erase(type, '_');
  const bool big_endian = type.ends_with("be");
  if (big_endian || type.ends_with("le")) type.resize(type.size() - 2);
  using enum Number::Kind;
  for (const Number::Kind kind : {unsigned_integer, signed_integer, floating}) {
    for (int bytes = kind == floating ? 4 : 1; bytes <= (kind == floating ? 8 : 4); bytes *= 2) {
      for (const bool complex : {false, true}) {
        const auto is_spelled = [&](char letter) {
          const std::string plain = fmt::format("{}{}", letter, 8 * bytes);
          return type == (complex ? "c" : "r") + plain || (!complex && type == plain);
        };
        if (is_spelled(static_cast<char>(kind)) || (kind == signed_integer && is_spelled('s')) ||
            type == type_name({kind, bytes}, complex)) {
          return {{kind, bytes}, complex, big_endian};
        }
      }
    }
  }
  fail(ErrorCode::invalid_argument,
       "there is no raw type '{}'; the types are u8, i8, u16, i16, u32, i32, f32 and f64, with c before them "
       "for "
       "I/Q (cu8, cf32) and be after them for big-endian (i16be)",
       name);
}

extern constinit const FileFormat raw_format{
    .name = "raw",
    .kind = FileKind::sound,
    .recognises = [](const FileToRead& file) { return file.options.raw.has_value(); },
    .decoder =
        [](const FileToRead& file) {
          return raw_decoder(file.bytes, *file.options.raw, file.options.is_stored);
        },
    .is_listed = false,
};

}  // namespace argand::io
