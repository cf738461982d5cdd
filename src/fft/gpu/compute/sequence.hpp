// A line as the kernel that transforms it sees it: how to get each point, and what to do with each result.
// Padding, scaling, the real and cosine steps and Bluestein's chirps all wrap these functions, and so cost no
// pass over memory.
#pragma once

#include "fft/gpu/compute/tables.hpp"

namespace argand::fft::compute {

/// One point or result, by its number.
using Getter = std::function<Complex(const Integer&)>;

struct Sequence {
  Getter load;
  /// Takes result k. `peek` gives another result, where the pass was made for that.
  std::function<void(const Integer& k, const Complex& result, const Getter& peek)> store;
  /// If it is set, the line is convolved: its spectrum is multiplied by this, and transformed back unscaled.
  Getter filter{};
};

/// The transform of `length` points as a convolution of `chirp_period(length)`. The filter is left to the
/// caller: it is `chirp_spectrum(length)`.
Sequence through_chirps(const Sequence& sequence, Index length, kernel::Builder& builder, Tables& tables);

Values chirp_spectrum(Index length);

}  // namespace argand::fft::compute
