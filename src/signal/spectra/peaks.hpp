#pragma once

#include <cmath>
#include <span>

#include "argand/signal.hpp"
#include "base/integer.hpp"

namespace argand::signal {

struct Peak {
  double frequency;
  double value;
};

struct PeakOptions {
  Index most;
  /// How many were averaged, which tells how far noise strays.
  Index segments;
  /// The frequencies to search.
  double lowest;
  double highest;
  /// The step between the values that the samples can have. Rounding to it makes faint tones of its own.
  double resolution = INFINITY;
  /// Whether the samples and the transform have f64's precision.
  bool is_double = false;
  /// The amplitude that a tone outside the given bins may have. Errors of rounding grow with it.
  double loudest_elsewhere = 0;
};

/// The peaks of one channel's spectrum, the strongest first. `frequencies` rise, and are all of the bins or
/// some neighbours. A tone between two bins gets its own frequency and, unless the scaling is a density, its
/// own height. A broader peak keeps the height of its highest bin.
std::vector<Peak> find_peaks(std::span<const double> frequencies, std::span<const double> values,
                             const SpectrumOptions& options, const PeakOptions& wanted);

}  // namespace argand::signal
