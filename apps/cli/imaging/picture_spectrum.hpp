#pragma once

#include "cli/shell/input.hpp"

namespace argand::cli {

inline constexpr Flag phase_option{"--phase", "Of a picture: the phase, in place of the log-magnitude"};
inline constexpr Flag radial_option{
    "--radial", "Of a picture: the power density over all directions, as a plot or a table"};

/// `argand spectrum` for a picture, a grid or a stack of them.
void run_picture_spectrum(const Arguments& arguments, io::Input& input);

}  // namespace argand::cli
