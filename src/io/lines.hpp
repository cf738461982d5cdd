// Text files as editors and spreadsheets save them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/file.hpp"

namespace argand::io {

/// True if the file starts as text does, in UTF-16 or in an encoding that extends ASCII.
bool is_text(Bytes file);

/// The text without a byte-order mark. UTF-16 becomes UTF-8, and other encodings stay as they are.
std::string decode_text(Bytes file);

/// Split at LF, CR LF and CR.
std::vector<std::string_view> split_lines(std::string_view text);

/// Without the spaces, tabs and no-break spaces at its ends.
std::string_view trim(std::string_view text);

/// In quotes, and cut short if it is long, for a message.
std::string quote(std::string_view text);

}  // namespace argand::io
