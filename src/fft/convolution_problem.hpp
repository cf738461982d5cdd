// A checked description of a convolution, shared by all engines.
//
// Every mode is a circular convolution of the zero-padded signal, with the kernel turned so that the wanted
// results come first. The padding is just enough that no wanted result sees the signal wrap round, which for
// `same` and `valid` is less than N + K - 1.
#pragma once

#include <string>

#include "fft/problem.hpp"

namespace argand::fft {

struct ConvolutionProblem {
  /// Throws `Error` for shapes that do not fit each other or the mode.
  ConvolutionProblem(const ConvolutionOptions& options, const Shape& of_kernel,
                     device::ElementType of_numbers);

  /// By how much tap number `tap` of an axis moves a point on its way to the result, and where that lies in
  /// the period.
  [[nodiscard]] Index delay_of_tap(std::size_t axis, Index tap) const;
  [[nodiscard]] Index place_of_tap(std::size_t axis, Index tap) const;

  [[nodiscard]] std::string describe() const;

  Shape shape;
  Shape kernel_shape;
  Shape result_shape;
  /// The signal's shape with its padding.
  Shape period;
  /// The number of the first result that is kept, among all N + K - 1.
  Shape first_result;
  Axes axes;
  Mode mode;
  bool correlate;
  device::ElementType type;
};

}  // namespace argand::fft
