#pragma once

#include "command.hpp"

namespace argand::cli {

Command view_command();

}  // namespace argand::cli
