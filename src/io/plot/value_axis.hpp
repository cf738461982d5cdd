// The vertical axis that suits the curves and marks of a plot, as far as they lie within its horizontal one.
#pragma once

#include "io/plot/line_plot.hpp"

namespace argand::io {

/// From zero, with room above the highest mark for its text.
Axis linear_value_axis(const LinePlot& plot, std::string label);

/// It has that room too, leaves out the deepest few dips, and spans at most `most_decades` below the top.
Axis logarithmic_value_axis(const LinePlot& plot, std::string label, double most_decades);

}  // namespace argand::io
