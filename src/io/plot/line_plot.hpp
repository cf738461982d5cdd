#pragma once

#include "io/plot/axis.hpp"

namespace argand::io {

struct LinePlot {
  struct Mark {
    double x;
    double y;
    std::string text;
  };

  struct Curve {
    std::string name;
    /// One for each of `xs`.
    std::vector<double> ys;
    /// A text is left out where it would cover an earlier one.
    std::vector<Mark> marks;
  };

  /// Writes and closes a picture or an SVG file. Several curves get a legend.
  void write(Output& output) const;

  Titles titles;
  Axis x;
  Axis y;
  /// They rise.
  std::vector<double> xs;
  std::vector<Curve> curves;
};

}  // namespace argand::io
