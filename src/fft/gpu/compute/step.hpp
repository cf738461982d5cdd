#pragma once

#include "fft/gpu/compute/lengths.hpp"
#include "fft/gpu/compute/reductions.hpp"

namespace argand::fft::compute {

/// `by_sign` multiplies imaginary parts by the program's parameter "sign".
enum class Conjugation { never, always, by_sign };

/// The source or the target of a step: a row-major array in a slot of the program.
struct End {
  int slot;
  Shape shape;
  bool is_complex;
  Conjugation conjugation = Conjugation::never;
};

/// The transform or the convolution of every line along one axis. The two shapes differ on that axis at most.
/// If they are the same, the two ends may be one array.
struct Step {
  Index axis;
  End source;
  End target;
  Reduction reduction;
  /// Whether the target is multiplied by the program's parameter "scale".
  bool scales = false;

  /// The lines are those of `outer()` slices, each with `inner()` lines side by side.
  [[nodiscard]] Index inner() const { return row_major_strides(source.shape)[axis]; }
  [[nodiscard]] Index outer() const { return element_count(source.shape) / (source.shape[axis] * inner()); }
};

}  // namespace argand::fft::compute
