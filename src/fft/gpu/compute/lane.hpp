#pragma once

#include "fft/gpu/compute/tables.hpp"

namespace argand::fft::compute {

/// One line of an array in global memory.
struct Strand {
  kernel::Memory<double> memory;
  /// Whether a real array is bound as pairs of neighbours, which then move in one access.
  bool in_pairs;
  /// In elements of the binding.
  Integer start;
  Index stride;
  /// In elements of the array.
  Index length;
  /// The factors on the real and imaginary parts of each element as it passes.
  Double real_factor = 1;
  Double imag_factor = 1;

  [[nodiscard]] Complex load(const Integer& n) const;
  /// Zero from `length` on.
  [[nodiscard]] Complex load_padded(const Integer& n) const;
  /// Of a real array: x[2n] + i·x[2n + 1].
  [[nodiscard]] Complex load_pair(const Integer& n) const;

  /// A real array takes the real part.
  void store(const Integer& k, const Complex& value) const;
  void store_pair(const Integer& k, const Complex& value) const;
};

/// What the code for one line has at hand.
struct Lane {
  kernel::Builder& builder;
  Tables& tables;
  Strand source;
  Strand target;

  /// Stores nothing from the target's length on.
  void store_cropped(const Integer& k, const Complex& value) const;
};

}  // namespace argand::fft::compute
