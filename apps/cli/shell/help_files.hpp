// The files that a package installs beside the command, written from the same list as its --help.
#pragma once

#include <span>
#include <string>

#include "cli/shell/command.hpp"

namespace argand::cli {

/// argand.1, in roff.
std::string manual_page(std::span<const Command> commands, std::string_view version,
                        std::string_view description);

std::string bash_completion(std::span<const Command> commands);

}  // namespace argand::cli
