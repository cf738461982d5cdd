#pragma once

#include "fft/gpu/algebra/reduction.hpp"

namespace argand::fft::algebra {

/// A cosine or sine transform of `length` points, as SciPy's unscaled sums.
struct Cosine {
  Index length;
  bool is_sine;
  /// Whether the ends are weighted as the norm "ortho" does.
  bool is_orthogonal;
};

Reduction type_one(const Cosine& of);
Reduction type_two(const Cosine& of);
Reduction type_three(const Cosine& of);
Reduction type_four(const Cosine& of);

}  // namespace argand::fft::algebra
