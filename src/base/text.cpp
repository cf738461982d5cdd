#include "base/text.hpp"

#include <charconv>
#include <string>

#include "base/os/numbers.hpp"

namespace argand {
namespace {

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

template <class T>
std::optional<T> parse_number(std::string_view text,
                              std::from_chars_result (*from_chars)(const char*, const char*, T&)) {
  constexpr std::string_view typographic_minus = "\u2212";
  std::string plain(trimmed(text));
  for (std::size_t at = 0; (at = plain.find(typographic_minus)) != std::string::npos;) {
    plain.replace(at, typographic_minus.size(), 1, '-');
  }
  const char* first = plain.data() + (plain.starts_with('+') && !plain.starts_with("+-") ? 1 : 0);
  const char* last = plain.data() + plain.size();
  T value{};
  const auto [end, error] = from_chars(first, last, value);
  return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string reason_for(const std::error_code& error) {
  const std::string words = error.message();
  return lowercase(words.substr(0, 1)) + words.substr(1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; !text.empty() && start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    pieces.push_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

std::optional<Index> parse_integer(std::string_view text) {
  return parse_number<Index>(text, [](const char* first, const char* last, Index& value) {
    return std::from_chars(first, last, value);
  });
}

std::optional<double> parse_real(std::string_view text) { return parse_number(text, os::from_chars); }

std::optional<Shape> parse_integers(std::string_view text, char separator) {
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  if (text.size() > 1 && text.ends_with(separator)) text.remove_suffix(1);
  Shape values;
  for (const std::string_view piece : split(text, separator)) {
    const std::optional<Index> value = parse_integer(piece);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return values;
}

}  // namespace argand
