// The KERNEL of `argand convolve`: read, and laid along the axes of the input.
#pragma once

#include "cli/shell/input.hpp"
#include "signal/filters/taps.hpp"

namespace argand::cli {

inline constexpr Required<Text> kernel_option{
    {"KERNEL", "", "The same: a blur's shape, an impulse response, or a table of weights"}};

/// Doubles, real or complex. A picture loses its alpha, and its colours if they are all alike.
io::Dataset read_kernel(const Arguments& arguments);

/// Opens IN. With a kernel of two axes, a table is a grid, and with another a series.
io::Input open_input_for(const Arguments& arguments, const io::Dataset& kernel);

struct FittedKernel {
  /// With as many axes as `signal_shape`.
  io::Dataset taps;
  /// The input's, with the kernel's channels along each axis where it has only one itself.
  Shape signal_shape;
  Axes axes;
  /// The taps at each end that only hold the ringing of a change of rate.
  Index margin = 0;
};

/// The kernel is brought to the input's rate, and is then normalized if something is to be `kept`.
FittedKernel fit_kernel(const Arguments& arguments, io::Dataset kernel, const io::Input& input,
                        io::Medium medium, std::optional<signal::Kept> kept);

}  // namespace argand::cli
