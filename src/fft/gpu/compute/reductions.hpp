// Every kind of transform as one forward complex transform, with a little arithmetic on the way in and out.
#pragma once

#include <optional>

#include "argand/fft.hpp"
#include "fft/gpu/compute/lane.hpp"

namespace argand::fft::compute {

struct Reduction {
  using Gather = std::function<Complex(const Lane&, const Integer& n)>;
  using Scatter =
      std::function<void(const Lane&, const Integer& k, const Complex& result, const Complex& partner)>;

  /// Of the complex transform.
  Index length;
  /// Makes its point n, and disposes of its result k.
  Gather gather;
  Scatter scatter;
  /// If it is set, `scatter` is also given the result (mirror - k) mod length.
  std::optional<Index> mirror{};
  /// Whether they touch their arrays only by `load_pair` and `store_pair`.
  bool loads_pairs = false;
  bool stores_pairs = false;
  /// Whether `gather` takes three loads or more for a point.
  bool gathers_much = false;
};

/// The transform itself. A shorter source is padded with zeros, and a shorter target keeps the first results.
Reduction complex_reduction(Index length);

/// From `length` real points to length / 2 + 1 bins, and from such bins to real points. Both are forward
/// transforms: the inverse conjugates its input.
Reduction real_reduction(Index length);
Reduction hermitian_reduction(Index length);

/// SciPy's unscaled sums for a cosine or sine transform; `orthogonal` weights the ends as its norm "ortho"
/// does.
Reduction cosine_reduction(Kind kind, Index length, bool orthogonal);

/// X[k] of 2M real points, from Z[k] and Z[M - k] of their M pairs, and w = e^(-πik/M).
Complex untangle(const Complex& bin, const Complex& partner, const Complex& root);

/// Point k of the M whose transform is the pairs of 2M real results, from bins k and M - k and the same w.
Complex tangle(const Complex& bin, const Complex& partner, const Complex& root);

}  // namespace argand::fft::compute
