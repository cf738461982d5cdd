// The steps that reductions are made of. Each makes a line y from a line x. Arithmetic is given once, as a
// rule; the steps that only move elements know where each goes and where each comes from.
#pragma once

#include "fft/gpu/algebra/reduction.hpp"

namespace argand::fft::algebra {

// For the way in, where any element may be loaded.

using GatherRule = std::function<Complex(Context&, const Source& x, const Integer& n)>;

/// y[n] = rule(x, n), for n below `length`.
Step gathered(std::string name, Index length, Numbers numbers, const GatherRule& rule, Index rereads = 1);
/// y[n] = x[n], and zero from the end of x on.
Step padded(Index length);
/// y[n] = x[2n] + i·x[2n + 1], for n below `half`.
Step paired(Index half);

// For both ways.

using ElementRule = std::function<Complex(Context&, const Integer& k, const Complex& value)>;

/// y[k] = rule(k, x[k]).
Step each(std::string name, Numbers numbers, const ElementRule& rule);
/// y[k] = x[k]·table[k].
Step times(std::string name, const Table& table);
Step times(std::string name, const RootSeries& roots);
/// y[k] = Re x[k].
Step real_part();
/// y[place(k)] = x[k], where `origin` is the inverse of `place`.
using Permutation = std::function<Integer(const Integer&)>;
Step permuted(std::string name, const Permutation& place, const Permutation& origin);
/// y[k] = x[length - 1 - k].
Step reversed(Index length);
/// y[k] = x[(first + k) mod length].
Step rotated(Index length, Index first);

// For the way out.

/// y[k] = x[first + k], for k below `length`.
Step cropped(Index length, Index first = 0);

using MirrorRule =
    std::function<Complex(Context&, const Integer& k, const Complex& value, const Complex& partner)>;

/// y[k] = rule(k, x[k], x[(length - k) mod length]). With `last`, y has one more element, last(x[0]).
Step mirrored(std::string name, Index length, const MirrorRule& rule,
              const std::function<Complex(const Complex&)>& last = {});

/// The real or the imaginary part of x[k].
struct Part {
  Integer k;
  Boolean is_real;
};

/// A real line of `length` elements: y[real_place(k)] = Re x[k] and y[imag_place(k)] = Im x[k]. `origin` is
/// the inverse of both.
Step unpacked(Index length, const Permutation& real_place, const Permutation& imag_place,
              const std::function<Part(const Integer&)>& origin);
/// y[2k] = Re x[k] and y[2k + 1] = Im x[k], for k below `half`.
Step unpaired(Index half);

/// A real line of odd length: y[k] = Re x[k] - Im x[k] and y[length - k] = Re x[k] + Im x[k], for k up to
/// half of it.
Step unfolded(Index length);

/// An order of unpacking in which Re x[k] and Im x[half - 1 - k] become neighbours.
struct Crossing {
  struct Place {
    /// The two go to y[2·pair] and y[2·pair + 1].
    Integer pair;
    Boolean is_real_first;
  };

  std::function<Place(const Integer& k)> place;
  /// The inverse: what goes to y[n].
  std::function<Part(const Integer& n, const Boolean& is_even)> origin;
  /// On the even and the odd elements of y.
  double even_factor = 1;
  double odd_factor = 1;
};

/// Like `unpacked`, but pushed in pairs.
Step crossed(std::string name, Index half, const Crossing& crossing);

}  // namespace argand::fft::algebra
