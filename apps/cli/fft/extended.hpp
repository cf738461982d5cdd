#pragma once

#include "cli/fft/transform.hpp"

namespace argand::cli {

/// The transform of doubles, computed and returned in long double. It is slow, and serves to judge f64
/// results.
io::Dataset transform_in_long_double(const Request& request, const io::Dataset& input);

}  // namespace argand::cli
