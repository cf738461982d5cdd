#include "base/os/numbers.hpp"

#include <xlocale.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <string>

namespace argand::os {

std::from_chars_result from_chars(const char* first, const char* last, double& value) {
  // strtod also takes spaces and a plus sign in front, and hexadecimal numbers.
  const std::string text(first,
                         std::find_if(first, last, [](char c) { return c == 'x' || c == 'X' || c <= ' '; }));
  if (text.starts_with('+')) return {first, std::errc::invalid_argument};
  char* end = nullptr;
  errno = 0;
  const double read = strtod_l(text.c_str(), &end, LC_C_LOCALE);
  if (end == text.c_str()) return {first, std::errc::invalid_argument};
  const char* after = first + (end - text.c_str());
  if (errno == ERANGE && (read == 0 || std::isinf(read))) return {after, std::errc::result_out_of_range};
  value = read;
  return {after, std::errc()};
}

}  // namespace argand::os
