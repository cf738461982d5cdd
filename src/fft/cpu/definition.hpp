// The real, cosine and sine transforms entry by entry, on real numbers: a complex bin counts as two.
#pragma once

#include <numbers>
#include <vector>

#include "base/memory.hpp"
#include "fft/problem.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {

class Definition {
 public:
  Definition(Kind kind, Norm norm, Index length)
      : kind_(kind),
        orthogonal_(norm == Norm::ortho),
        length_(length),
        roots_(4 * logical_length(kind, length)) {
    const auto order = static_cast<Index>(roots_.size());
    for (Index k = 0; k < order / 4; ++k) {
      const std::complex<long double> root = unit_root(k, order);
      roots_[k] = root;
      roots_[k + order / 4] = {root.imag(), -root.real()};
      roots_[k + order / 2] = -root;
      roots_[k + 3 * order / 4] = {-root.imag(), root.real()};
    }
  }

  /// The matrix of one direction, with a row for each input or for each output.
  template <class Real>
  [[nodiscard]] AlignedArray<Real> matrix(Direction direction, bool row_for_each_input) const {
    const Index bins = kind_ == Kind::real ? length_ / 2 * 2 + 2 : length_;
    const bool forward = direction == Direction::forward;
    AlignedArray<Real> entries(bins * length_);
    for (Index k = 0; k < bins; ++k) {
      for (Index n = 0; n < length_; ++n) {
        const long double entry = wave(k, n) * (forward ? weight(false, n, k) : weight(true, k, n));
        entries[forward == row_for_each_input ? n * bins + k : k * length_ + n] = static_cast<Real>(entry);
      }
    }
    return entries;
  }

 private:
  /// The cosine or sine that links bin k and point n.
  [[nodiscard]] long double wave(Index k, Index n) const {
    const auto root = [&](Index exponent) { return roots_[exponent % static_cast<Index>(roots_.size())]; };
    switch (kind_) {
      case Kind::dct1:
        return root(4 * k * n).real();
      case Kind::dct2:
        return root(2 * k * (2 * n + 1)).real();
      case Kind::dct3:
        return root(2 * n * (2 * k + 1)).real();
      case Kind::dct4:
        return root((2 * k + 1) * (2 * n + 1)).real();
      case Kind::dst1:
        return -root(4 * (k + 1) * (n + 1)).imag();
      case Kind::dst2:
        return -root(2 * (k + 1) * (2 * n + 1)).imag();
      case Kind::dst3:
        return -root(2 * (n + 1) * (2 * k + 1)).imag();
      case Kind::dst4:
        return -root((2 * k + 1) * (2 * n + 1)).imag();
      default:
        return k % 2 == 0 ? root(2 * k * n).real() : root(2 * (k - 1) * n).imag();
    }
  }

  /// True for a point or bin that lies on an axis of symmetry, and so occurs once in the period, not twice.
  [[nodiscard]] bool is_on_axis(bool is_bin, Index i) const {
    if (kind_ == Kind::real) return !is_bin || i < 2 || i / 2 * 2 == length_;
    if (kind_ == Kind::dct1) return i == 0 || i == length_ - 1;
    if (kind_ == (is_bin ? Kind::dct2 : Kind::dct3)) return i == 0;
    return kind_ == (is_bin ? Kind::dst2 : Kind::dst3) && i == length_ - 1;
  }

  [[nodiscard]] long double weight(bool input_is_bin, Index input, Index output) const {
    if (!orthogonal_ || kind_ == Kind::real) return is_on_axis(input_is_bin, input) ? 1 : 2;
    constexpr long double root_two = std::numbers::sqrt2_v<long double>;
    return (is_on_axis(input_is_bin, input) ? 1 : root_two) *
           (is_on_axis(!input_is_bin, output) ? 1 : root_two);
  }

  Kind kind_;
  bool orthogonal_;
  Index length_;
  std::vector<std::complex<long double>> roots_;
};

}  // namespace argand::fft::cpu
