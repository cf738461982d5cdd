#include "cli/shell/console.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace argand::cli {
namespace {

/// Messages quote files and their names, whose control characters must neither break the line nor steer the
/// terminal.
std::string as_line(std::string_view text) {
  std::string line;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    line += byte < ' ' || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, letter);
  }
  return line + "\n";
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail(ErrorCode::io, "cannot write to standard output: {}", std::generic_category().message(errno));
  }
}

void print_line(std::string_view text) { print(as_line(text)); }

void complain(std::string_view message) {
  wipe_progress();
  std::fputs(("argand: " + as_line(message)).c_str(), stderr);
}

void note(const Arguments& arguments, std::string_view message) {
  if (!arguments[quiet_option]) complain(message);
}

void summarize(const Arguments& arguments, const Json& json, std::string_view line) {
  wipe_progress();
  if (arguments[json_option]) {
    print(json.text());
  } else if (!arguments[quiet_option]) {
    print(as_line(line));
  }
}

}  // namespace argand::cli
