// What `julia`, `mandelbrot` and `render` can be asked for, apart from one still picture.
#pragma once

#include "cli/fractal/output.hpp"

namespace argand::cli {

/// Numbered frames, or a video.
void animate(const Arguments& arguments, const io::SceneFile& file, const OutputFormat& format,
             fractal::Precision precision);

/// A picture of a field that was saved as an array. `file` gives the colours and the supersampling.
void recolor(const Arguments& arguments, const io::Dataset& field, const io::SceneFile& file,
             const OutputFormat& format);

}  // namespace argand::cli
