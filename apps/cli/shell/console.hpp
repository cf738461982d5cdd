// Results go to standard output; errors and notes go to standard error, one line each.
#pragma once

#include <string>
#include <string_view>

#include "cli/shell/command.hpp"
#include "cli/shell/words.hpp"
#include "json/json.hpp"

namespace argand::cli {

/// Every subcommand that reports has these two.
inline constexpr Flag json_option{"--json", "Print the result as one JSON object"};
inline constexpr Flag quiet_option{"--quiet", "Print no summary and no notes"};

/// Throws `Error` if standard output cannot take the text.
void print(std::string_view text);

/// Adds the line end, and spells out control characters.
void print_line(std::string_view text);

void complain(std::string_view message);

/// Something that the user should know although the run succeeds. `--quiet` silences it.
void note(const Arguments& arguments, std::string_view message);

/// Prints `json` with `--json`, nothing with `--quiet`, and otherwise one line.
void summarize(const Arguments& arguments, const Json& json, std::string_view line);

/// Draws a bar with the time left for a `share` from 0 to 1, and wipes it at 1. Only on a terminal, and not
/// with `--quiet`. It may be called very often, by one thread.
void show_progress(const Arguments& arguments, std::string_view task, double share);
void wipe_progress();

}  // namespace argand::cli
