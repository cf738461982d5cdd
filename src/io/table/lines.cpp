#include "io/table/lines.hpp"

#include <algorithm>

namespace argand::io {

std::size_t line_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && text[length] != '\n' && text[length] != '\r') ++length;
  return length;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, line_length(text));
  text.remove_prefix(line.size());
  // Python's csv module leaves CR CR LF on Windows.
  text.remove_prefix(text.starts_with("\r\r\n") ? 3 : text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
  return line;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(take_line(text));
  return lines;
}

std::string join_texts(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) text.append(&piece == pieces.data() ? "" : separator).append(piece);
  return text;
}

std::string_view trim(std::string_view text) {
  for (;;) {
    if (text.starts_with(' ') || text.starts_with('\t')) {
      text.remove_prefix(1);
    } else if (text.ends_with(' ') || text.ends_with('\t')) {
      text.remove_suffix(1);
    } else if (text.starts_with(no_break_space)) {
      text.remove_prefix(no_break_space.size());
    } else if (text.ends_with(no_break_space)) {
      text.remove_suffix(no_break_space.size());
    } else {
      return text;
    }
  }
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::size_t length = std::min(text.size(), longest);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80)
    --length;  // Not inside a character.
  return std::string("'").append(text.substr(0, length)).append(text.size() > longest ? "...'" : "'");
}

}  // namespace argand::io
