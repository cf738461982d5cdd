// Vertical axes that suit the curves and marks of a panel, as far as they lie within the plot's horizontal
// axis.
#pragma once

#include "io/plot/line_plot.hpp"

namespace argand::io {

/// From zero, with room above the highest mark for its text.
void fit_from_zero(const LinePlot& plot, LinePlot::Panel& panel);

/// Logarithmic. It has that room too, leaves out the deepest few dips, and spans at most `most_decades` below
/// the top.
void fit_decades(const LinePlot& plot, LinePlot::Panel& panel, double most_decades);

/// The same for values that are decibels already.
void fit_decibels(const LinePlot& plot, LinePlot::Panel& panel, double most_decibels);

}  // namespace argand::io
