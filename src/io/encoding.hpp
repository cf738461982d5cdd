// From the bytes of a text file to UTF-8, through ICU.
#pragma once

#include <string>
#include <string_view>

#include "base/file.hpp"

namespace argand::io {

/// True if the file starts as text does, in UTF-16 or in an encoding that extends ASCII.
bool is_text(Bytes file);

/// UTF-16, UTF-8 or Latin-1, as UTF-8 without a byte-order mark.
std::string decode_text(Bytes file);

/// Valid UTF-8: a byte that is no part of such a character is taken for Latin-1.
std::string as_utf8(std::string_view text);

}  // namespace argand::io
