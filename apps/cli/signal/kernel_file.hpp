// The KERNEL of `argand convolve`: read, and laid along the axes of the input.
#pragma once

#include "cli/shell/input.hpp"

namespace argand::cli {

inline constexpr Required<Text> kernel_option{
    {"KERNEL", "", "The same: a blur's shape, an impulse response, or a table of weights"}};
inline constexpr Flag normalize_option{"--normalize",
                                       "Scale the kernel to a sum of 1, or a sound to an energy of 1"};

/// Doubles, real or complex. A picture loses its alpha, and its colours if they are all alike.
io::Dataset read_kernel(const Arguments& arguments);

struct FittedKernel {
  /// With as many axes as `signal_shape`.
  io::Dataset taps;
  /// The input's, with the kernel's channels if it has only one itself.
  Shape signal_shape;
  Axes axes;
};

/// It also applies `--normalize`.
FittedKernel fit_kernel(const Arguments& arguments, io::Dataset kernel, const io::Input& input,
                        io::Medium medium);

}  // namespace argand::cli
