// Welch's method for a narrow range of frequencies. The segments may be of any length, since each passes
// through the chirp-z transform in blocks.
#pragma once

#include "signal/blocks.hpp"

namespace argand::signal {

/// The bins from number `first` on, which for a complex series may be negative, with `detail` points for each
/// step from one to the next.
struct Zoom {
  [[nodiscard]] Index points() const { return (bins - 1) * detail + 1; }
  /// In bins.
  [[nodiscard]] double place_of(Index point) const {
    return static_cast<double>(first) + static_cast<double>(point) / static_cast<double>(detail);
  }

  Index first;
  Index bins;
  Index detail;
};

struct ZoomedSpectrum {
  /// (points[, channels]), row-major. Those on a bin are what `welch` gives.
  std::vector<double> values;
  /// Of each channel: no tone at any frequency has a higher amplitude.
  std::vector<double> loudest;
};

template <class T>
ZoomedSpectrum zoomed_welch(const Device& device, const Source<T>& series, const SpectrumOptions& options,
                            const Zoom& zoom);

}  // namespace argand::signal
