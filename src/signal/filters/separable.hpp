#pragma once

#include "signal/blocks.hpp"

namespace argand::signal {

/// A kernel along one axis.
struct AxisTaps {
  Index axis;
  std::vector<double> taps;
};

/// Convolves with each in turn, in the mode `same`. With none, it copies.
template <class Real>
void convolve_along_axes(const Device& device, const Source<Real>& signal, const Sink<Real>& result,
                         const std::vector<AxisTaps>& passes, Edge edge);

}  // namespace argand::signal
