// The steps of signal/imaging/log_magnitude.hpp, for datasets of floats or doubles.
#pragma once

#include "io/dataset.hpp"

namespace argand::cli {

/// One channel from 1 to 4.
io::Dataset brightness_of(const io::Dataset& picture);

/// What is shown of each bin.
enum class Measure { decibels, phase };

/// Of a two-dimensional complex spectrum, with frequency zero in the middle.
io::Dataset centered(const io::Dataset& spectrum, Measure measure);

/// The result of `centered` as greys from 0 to 1.
io::Dataset shaded(const io::Dataset& values, Measure measure);

}  // namespace argand::cli
