// Text files as editors and spreadsheets save them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/file.hpp"

namespace argand::io {

/// True if the file starts as text does, in UTF-16 or in an encoding that extends ASCII.
bool is_text(Bytes file);

/// The text without a byte-order mark. It is in UTF-8, as `as_utf8` makes it.
std::string decode_text(Bytes file);

/// Valid UTF-8: a byte that is no part of such a character is taken for Latin-1.
std::string as_utf8(std::string_view text);

/// Split at LF, CR LF and CR.
std::vector<std::string_view> split_lines(std::string_view text);

/// Without the spaces, tabs and no-break spaces at its ends.
std::string_view trim(std::string_view text);

/// In quotes, and cut short if it is long, for a message.
std::string quote(std::string_view text);

}  // namespace argand::io
