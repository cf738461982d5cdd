// Point n and bin k lie at the places 2n + a and 2k + b of a grid of half steps. With N the logical length,
// the entry that links them is the cosine or the sine of 2π(2n + a)(2k + b)/4N, times a weight.
#include "fft/cpu/definition.hpp"

#include <vector>

#include "fft/roots.hpp"

namespace argand::fft::cpu {
namespace {

enum class Wave {
  cosine,
  sine,
  both,  ///< The cosine and minus the sine, as the two parts of a bin.
};

struct Definition {
  Kind kind;
  Wave wave;
  int point_shift;  // a
  int bin_shift;    // b
};

constexpr Definition definitions[]{
    {Kind::real, Wave::both, 0, 0},   {Kind::dct1, Wave::cosine, 0, 0}, {Kind::dct2, Wave::cosine, 1, 0},
    {Kind::dct3, Wave::cosine, 0, 1}, {Kind::dct4, Wave::cosine, 1, 1}, {Kind::dst1, Wave::sine, 2, 2},
    {Kind::dst2, Wave::sine, 1, 2},   {Kind::dst3, Wave::sine, 2, 1},   {Kind::dst4, Wave::sine, 1, 1}};

const Definition* definition_of(Kind kind) {
  for (const Definition& definition : definitions) {
    if (definition.kind == kind) return &definition;
  }
  return nullptr;
}

/// The entries of one transform.
class MatrixEntries {
 public:
  MatrixEntries(const Definition& definition, Norm norm, Index length)
      : definition_(definition),
        orthogonal_(norm == Norm::ortho && definition.wave != Wave::both),
        period_(logical_length(definition.kind, length)),
        bins_(definition.wave == Wave::both ? length / 2 * 2 + 2 : length),
        roots_(4 * period_) {
    for (Index k = 0; k < period_; ++k) {
      const ExtendedComplex root = extended_root(k, 4 * period_);
      roots_[k] = root;
      roots_[k + period_] = {root.imag(), -root.real()};
      roots_[k + 2 * period_] = {-root.real(), -root.imag()};
      roots_[k + 3 * period_] = {-root.imag(), root.real()};
    }
  }

  /// In real numbers.
  [[nodiscard]] Index bins() const { return bins_; }

  /// What links bin k and point n, by direction.
  [[nodiscard]] std::array<Extended, 2> at(Index k, Index n) const {
    const bool has_parts = definition_.wave == Wave::both;
    const Index point = 2 * n + definition_.point_shift;
    const Index bin = 2 * (has_parts ? k / 2 : k) + definition_.bin_shift;
    const Extended wave = part_of(roots_[point * bin % (4 * period_)], k);
    const bool point_is_single = has_parts || is_on_axis(point);
    if (!orthogonal_) return {wave * (point_is_single ? 1 : 2), wave * (is_on_axis(bin) ? 1 : 2)};
    constexpr Extended root_two = extended_root_two;
    const Extended entry = wave * ((point_is_single ? 1 : root_two) * (is_on_axis(bin) ? 1 : root_two));
    return {entry, entry};
  }

 private:
  [[nodiscard]] Extended part_of(const ExtendedComplex& root, Index k) const {
    switch (definition_.wave) {
      case Wave::cosine:
        return root.real();
      case Wave::sine:
        return -root.imag();
      case Wave::both:
        break;
    }
    return k % 2 == 0 ? root.real() : root.imag();
  }

  /// True for a place that lies on an axis of symmetry, and so occurs once in the period, not twice.
  [[nodiscard]] bool is_on_axis(Index place) const { return place == 0 || place == period_; }

  Definition definition_;
  bool orthogonal_;
  Index period_;
  Index bins_;
  std::vector<ExtendedComplex> roots_;
};

}  // namespace

bool has_definition(Kind kind) { return definition_of(kind) != nullptr; }

template <class Real>
std::array<AlignedArray<Real>, 2> matrices_of(Kind kind, Norm norm, Index length, bool row_for_each_input) {
  const MatrixEntries entries(*definition_of(kind), norm, length);
  const Index bins = entries.bins();
  std::array matrices{AlignedArray<Real>(bins * length), AlignedArray<Real>(bins * length)};
  for (Index k = 0; k < bins; ++k) {
    for (Index n = 0; n < length; ++n) {
      const auto [forward, inverse] = entries.at(k, n);
      matrices[0][row_for_each_input ? n * bins + k : k * length + n] = static_cast<Real>(forward);
      matrices[1][row_for_each_input ? k * length + n : n * bins + k] = static_cast<Real>(inverse);
    }
  }
  return matrices;
}

template std::array<AlignedArray<float>, 2> matrices_of(Kind, Norm, Index, bool);
template std::array<AlignedArray<double>, 2> matrices_of(Kind, Norm, Index, bool);

}  // namespace argand::fft::cpu
