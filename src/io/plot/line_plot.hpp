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
    /// Curves of one number have one colour.
    Index number = 0;
    /// A text is left out where it would cover an earlier one.
    std::vector<Mark> marks{};
  };

  /// Curves that share a vertical axis.
  struct Panel {
    Axis y;
    std::vector<Curve> curves{};
    bool has_legend = false;
  };

  /// The panel whose axis has this label, which is added if there is none. Past a few, all share the last
  /// one.
  Panel& panel_for(const std::string& label);

  /// Writes and closes a picture or an SVG file.
  void write(Output& output) const;

  Titles titles;
  Axis x;
  /// They never fall.
  std::vector<double> xs;
  /// From the top down.
  std::vector<Panel> panels{};
};

}  // namespace argand::io
