#pragma once

#include "cli/shell/input.hpp"

namespace argand::cli {

inline constexpr Flag phase_option{"--phase", "Of a picture: the phase, in place of the log-magnitude"};

/// `argand spectrum` for a picture or a grid: its centred log-magnitude or phase.
void run_picture_spectrum(const Arguments& arguments, io::Input& input);

}  // namespace argand::cli
