#include "io/table/lines.hpp"

#include <optional>

#include "io/parsing.hpp"

namespace argand::io {
namespace {

/// Enough of a file to tell text from other data.
constexpr std::size_t opening_bytes = 512;

constexpr char dos_end_of_file = '\x1a';

/// Without a mark, UTF-16 shows in the zero halves of its ASCII characters.
std::optional<std::endian> utf16_order(Bytes file) {
  if (has_text_at(file, 0, "\xff\xfe")) return std::endian::little;
  if (has_text_at(file, 0, "\xfe\xff")) return std::endian::big;
  if (file.size() < 4 || file.size() % 2 != 0) return std::nullopt;
  if (file[1] == 0 && file[3] == 0) return std::endian::little;
  if (file[0] == 0 && file[2] == 0) return std::endian::big;
  return std::nullopt;
}

void append_utf8(std::string& text, std::uint64_t point) {
  const int followers = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  const unsigned lead = followers == 0 ? 0 : 0xff80U >> followers;
  text += static_cast<char>(lead | point >> 6 * followers);
  for (int i = followers - 1; i >= 0; --i) text += static_cast<char>(0x80 | (point >> 6 * i & 0x3f));
}

std::string from_utf16(Bytes file, std::endian order) {
  std::string text;
  for (std::size_t at = 0; at < file.size(); at += 2) {
    std::uint64_t point = unsigned_at(file, at, 2, order);
    if (point >> 10 == 0xd800 >> 10 && at + 2 < file.size()) {
      const std::uint64_t low = unsigned_at(file, at + 2, 2, order);
      if (low >> 10 == 0xdc00 >> 10) {
        point = 0x10000 + ((point & 0x3ff) << 10 | (low & 0x3ff));
        at += 2;
      }
    }
    append_utf8(text, point >> 11 == 0xd800 >> 11 ? 0xfffd : point);
  }
  return text;
}

/// The bytes of the character at the start, or 0 if it is not valid UTF-8.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return 1;
  if (length == 1 || length > std::min<std::size_t>(4, text.size())) return 0;
  std::uint64_t point = lead & 0x7fU >> length;
  for (const char follower : text.substr(1, length - 1)) point = point << 6 | (follower & 0x3f);
  std::string shortest;
  append_utf8(shortest, point);
  return text.starts_with(shortest) && point <= 0x10ffff && point >> 11 != 0xd800 >> 11 ? length : 0;
}

}  // namespace

bool is_text(Bytes file) {
  const std::size_t length = std::min(file.size(), opening_bytes);
  const std::string opening = decode_text(file.first(utf16_order(file) ? length / 2 * 2 : length));
  return std::ranges::none_of(
      opening, [](unsigned char letter) { return letter < ' ' && (letter < '\t' || letter > '\r'); });
}

std::string decode_text(Bytes file) {
  const std::optional<std::endian> order = utf16_order(file);
  std::string text = order ? from_utf16(file, *order) : std::string(as_text(file));
  constexpr std::string_view mark = "\ufeff";
  std::string_view rest = text;
  while (rest.starts_with(mark)) rest.remove_prefix(mark.size());
  if (rest.ends_with(dos_end_of_file)) rest.remove_suffix(1);
  return as_utf8(rest);
}

std::string as_utf8(std::string_view text) {
  std::string converted;
  converted.reserve(text.size());
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    if (length == 0) append_utf8(converted, static_cast<unsigned char>(text[0]));
    converted += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return converted;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const auto length = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }) -
        text.begin());
    lines.push_back(text.substr(0, length));
    text.remove_prefix(length);
    // Python's csv module leaves CR CR LF on Windows.
    text.remove_prefix(text.starts_with("\r\r\n") ? 3 : text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
  }
  return lines;
}

std::string_view trim(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\u00a0"}) {
      while (text.starts_with(space)) text.remove_prefix(space.size());
      while (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  return fmt::format("'{}{}'", text.substr(0, longest), text.size() > longest ? "..." : "");
}

}  // namespace argand::io
