#pragma once

#include "io/dataset.hpp"

namespace argand::io {

/// Replaces a marker by NaN in an array of floats or doubles, and returns how often it stood there. A marker
/// also matches the float nearest to it, and one near the largest float matches all that are, since programs
/// print that number with too few digits.
Index mask_no_data(Dataset& values, double marker);

/// Whether a value is within a few digits of the largest float, as the usual marker is.
bool is_near_largest_float(double value);

}  // namespace argand::io
