// The KERNEL of `argand convolve`: read, and laid along the axes of the input.
#pragma once

#include "cli/shell/files.hpp"

namespace argand::cli {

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
