// The command line's parser. The library behind it is slow to compile, so one file holds it.
#pragma once

#include "cli/shell/command.hpp"

namespace argand::cli {

/// Runs the subcommand that the line names, or prints the help or the version that it asks for.
void run_command_line(std::vector<Command> commands, int argc, const char* const* argv);

}  // namespace argand::cli
