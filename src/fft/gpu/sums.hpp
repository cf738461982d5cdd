#pragma once

#include "device/program.hpp"

namespace argand::fft {

struct Summation {
  /// A slot, and the array that is read from it.
  int source;
  Shape shape;
  Strides strides;
  Index axis;
  /// The slot for the sums, each times `scale`.
  int target;
  double scale = 1;
};

/// The launches that sum an array along one axis, on any GPU. Their scratch is added to the program. They sum
/// in a tree, which keeps the error small, and all but the first touch little memory.
std::vector<device::Launch> launches_of(Summation summation, device::Program& program);

}  // namespace argand::fft
