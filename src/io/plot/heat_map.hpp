// A spectrogram of any length, reduced to the pixels of its plot as it comes. A pixel shows the mean power of
// its segments in the strongest of its bins, so that a tone is not thinned out.
#pragma once

#include "io/plot/axis.hpp"

namespace argand::io {

class HeatMap {
 public:
  struct Channel {
    std::string name;
    /// The label of its colour bar. Channels share one if all have the same.
    std::string level;
  };

  struct Labels {
    Titles titles;
    Axis time;
    Axis frequency;
    std::vector<Channel> channels{};
  };

  /// `frequencies` are those of the bins, which rise evenly.
  HeatMap(Labels labels, Index segments, const std::vector<double>& frequencies);

  /// The next segments: row-major powers of the shape (segments, bins[, channels]), floats or doubles.
  template <class Real>
  void add(std::span<const Real> powers);
  /// The same for the roots of powers.
  template <class Real>
  void add_amplitudes(std::span<const Real> amplitudes);

  /// Writes and closes a picture or an SVG file, whose colours span so many decibels below the strongest. By
  /// default they reach down to the weakest few pixels.
  void write(Output& output, std::optional<double> decibels) const;

 private:
  /// The first bin of a row of pixels, and the one past its last.
  using Bins = std::pair<Index, Index>;

  void finish_column();

  Labels labels_;
  Index segments_;
  Index channels_;
  Index panels_;
  Index columns_;
  /// From the top down.
  std::vector<Bins> rows_;
  /// The column in progress.
  std::vector<double> sums_;
  Index summed_ = 0;
  Index segment_ = 0;
  Index column_ = 0;
  /// (panels, rows, columns).
  std::vector<double> cells_;
};

}  // namespace argand::io
