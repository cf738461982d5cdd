// The axes that a subcommand works along, and their lengths.
#pragma once

#include "cli/shell/command.hpp"
#include "io/input.hpp"

namespace argand::cli {

inline constexpr Option<WholeNumbers> axes_option{
    {"--axes", "A,B", "The axes to transform; the others form a batch (default: all)"}};
inline constexpr Option<WholeNumbers> shape_option{
    {"--shape", "N,M", "Pad or crop the transformed axes to these lengths"}};

/// What an input is taken for: an array becomes what the output is.
io::Medium medium_of(const io::Dataset& input, io::Medium output);

/// The axes that are not channels. Empty means all.
Axes natural_axes(io::Medium medium, const Shape& shape);

/// Those of `--axes`, or else `by_default`, counted from the front.
Axes chosen_axes(const Arguments& arguments, const Axes& by_default, const Shape& shape);

/// The lengths that `--shape` gives to `axes`, in place of those in `shape`.
Shape requested_shape(const Arguments& arguments, Shape shape, const Axes& axes);

/// A table of one row is a series, unless the user has chosen the axes.
void lay_row_along_time(const Arguments& arguments, io::Input& input);

}  // namespace argand::cli
