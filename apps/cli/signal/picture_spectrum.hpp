#pragma once

#include "cli/shell/files.hpp"

namespace argand::cli {

/// `argand spectrum` for a picture or a grid: its centred log-magnitude or phase.
void run_picture_spectrum(const Arguments& arguments, io::Input& input);

}  // namespace argand::cli
