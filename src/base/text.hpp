// Numbers and lists as people type them. None of this depends on the locale.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/shape.hpp"

namespace argand {

/// With ASCII's letters in lower case.
std::string lowercase(std::string_view text);

/// The system's words for an error, to go on after a colon: "no space left on device".
std::string reason_for(const std::error_code& error);

/// Text is UTF-8 on every system, which the conversions of `path` itself do not assume.
inline std::filesystem::path path_named(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}
inline std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// The pieces between separators, without the spaces around them. An empty text has none.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The number that is the whole text. It may have a plus sign or a typographic minus.
std::optional<Index> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

/// "1080,1920", or "(1080, 1920)" as Python prints it.
std::optional<Shape> parse_integers(std::string_view text, char separator);

}  // namespace argand
