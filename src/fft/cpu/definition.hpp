// The real, cosine and sine transforms entry by entry, on real numbers: a complex bin counts as two.
#pragma once

#include <array>

#include "base/memory.hpp"
#include "fft/problem.hpp"

namespace argand::fft::cpu {

/// Whether the kind has a row in the table of definitions.
bool has_definition(Kind kind);

/// The unscaled matrices of such a kind, by direction, with a row for each input or for each output.
template <class Real>
std::array<AlignedArray<Real>, 2> matrices_of(Kind kind, Norm norm, Index length, bool row_for_each_input);

}  // namespace argand::fft::cpu
