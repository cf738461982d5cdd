#include "fft/cpu/cosine_columns.hpp"

#include <numbers>

#include "fft/roots.hpp"

namespace argand::fft::cpu {
namespace {

/// Inner row j has the points 2j and 2j + 1 of the folded signal, or if the length is odd, point j alone. The
/// last group may overlap the one before it.
template <class Real>
std::vector<RowGroup<Real>> point_groups(Index length, bool sine) {
  std::vector<RowGroup<Real>> groups(divide_up(length, 4));
  for (Index first = 0; RowGroup<Real> & group : groups) {
    for (int i = 0; i < 4; ++i) {
      const Index point = first + i;
      const Index folded = point % 2 == 0 ? point / 2 : length - 1 - point / 2;
      group.outer[i] = static_cast<std::uint32_t>(point);
      group.inner[i] = static_cast<std::uint32_t>(length % 2 == 0 ? folded : 2 * folded);
      group.matrix[i][i] = sine && point % 2 != 0 ? -1 : 1;
    }
    first = std::min(first + 4, length - 4);
  }
  return groups;
}

/// For an odd length: two bins of the whole transform V each, with X[b] - i·X[n-b] = 2·w^b·V[b]. There is no
/// X[n], so X[0] stands in its place, and only type II uses that copy.
template <class Real>
std::vector<RowGroup<Real>> widened_bin_groups(Index length, bool sine, Real first_weight, bool is_type_two) {
  const Index bins = length / 2 + 1;
  const Roots<Real> roots(4 * length);
  std::vector<RowGroup<Real>> groups(divide_up(bins, 2));
  for (Index first = 0; RowGroup<Real> & group : groups) {
    for (int i = 0; i < 4; ++i) {
      const Index bin = first + i / 2;
      const Index row = i % 2 == 0 ? bin : (length - bin) % length;
      const std::complex<Real> factor = Real{2} * roots[bin];
      group.outer[i] = static_cast<std::uint32_t>(sine ? length - 1 - row : row);
      group.inner[i] = static_cast<std::uint32_t>(2 * bin + i % 2);
      group.matrix[i][i] = i % 2 == 0 ? factor.real() : -factor.real();
      group.matrix[i][i ^ 1] = -factor.imag();
    }
    first = std::min(first + 2, bins - 2);
  }
  groups[0].matrix[0][0] = first_weight;
  groups[0].matrix[0][1] = is_type_two ? first_weight : 0;
  groups[0].matrix[1][1] = 0;
  return groups;
}

/// Group k > 0 has the bins k and h - k of the half-length transform Z. Group 0 has the two that are their
/// own partners, 0 and h/2, or if h is odd, bin 0 twice.
template <class Real>
std::vector<RowGroup<Real>> bin_groups(Index length, bool sine, Real first_weight) {
  using Wide = std::complex<typename Roots<Real>::Wide>;
  const Index half = length / 2;
  const Roots<Real> roots(4 * length);
  std::vector<RowGroup<Real>> groups(divide_up(half, 2));
  for (Index k = 0; k < std::ssize(groups); ++k) {
    const Index bins[2] = {k, k > 0 ? half - k : half % 2 == 0 ? half / 2 : 0};
    for (int side = 0; side < 2; ++side) {
      // X[b] - i·X[n-b] = own·Z[b] + other·conj(Z[h-b]).
      const Index bin = bins[side];
      const Wide turned = roots.wide(length + 5 * bin);
      const Wide own = roots.wide(bin) + turned;
      const Wide other = roots.wide(bin) - turned;
      const int partner = k == 0 ? side : 1 - side;
      for (int part = 0; part < 4; ++part) {
        const Wide unit = part % 2 == 0 ? Wide{1, 0} : Wide{0, 1};
        const Wide y = (part / 2 == side ? own * unit : Wide{}) +
                       (part / 2 == partner ? other * std::conj(unit) : Wide{});
        groups[k].matrix[part][2 * side] = static_cast<Real>(y.real());
        groups[k].matrix[part][2 * side + 1] = static_cast<Real>(-y.imag());
      }
      for (int part = 0; part < 2; ++part) {
        const Index row = part == 0 ? bin : bin == 0 ? half : length - bin;
        groups[k].outer[2 * side + part] = static_cast<std::uint32_t>(sine ? length - 1 - row : row);
        groups[k].inner[2 * side + part] = static_cast<std::uint32_t>(2 * bin + part);
      }
    }
  }
  for (int at = 0; at <= 2 * (half % 2); at += 2) {
    groups[0].matrix[at][at] = groups[0].matrix[at + 1][at] = first_weight;
    groups[0].matrix[at][at + 1] = std::numbers::sqrt2_v<Real>;  // There is no X[n]; Z[0] gives X[h] instead.
    groups[0].matrix[at + 1][at + 1] = -std::numbers::sqrt2_v<Real>;
  }
  return groups;
}

}  // namespace

template <class Real>
CosineColumns<Real>::CosineColumns(const Passes<Real>& kernels, Index length, const Radices& radices,
                                   Kind kind, Norm norm)
    : kernels_(kernels),
      inner_(kernels, radices),
      is_widened_(length % 2 != 0),
      forward_is_type_two_(kind == Kind::dct2 || kind == Kind::dst2) {
  const bool sine = kind == Kind::dst2 || kind == Kind::dst3;
  const auto bins = [&](bool is_type_two) {
    const Real first_weight = norm == Norm::ortho ? std::numbers::sqrt2_v<Real> : is_type_two ? 2 : 1;
    return is_widened_ ? widened_bin_groups(length, sine, first_weight, is_type_two)
                       : bin_groups(length, sine, first_weight);
  };
  type_two_ = {point_groups<Real>(length, sine), bins(true)};
  type_three_ = {type_two_.points, bins(false)};
  // The rows that go in take their places for the passes; for type III, those of an inverse.
  const std::vector<std::uint32_t> positions = inner_.positions();
  const Index rows = inner_.length();
  for (RowGroup<Real>& group : type_two_.points) {
    for (std::uint32_t& row : group.inner) row = 2 * positions[row / 2] + row % 2;
  }
  for (RowGroup<Real>& group : type_three_.bins) {
    for (std::uint32_t& row : group.inner) row = 2 * positions[(rows - row / 2) % rows] + row % 2;
  }
}

template <class Real>
void CosineColumns<Real>::run(const Batch& columns, const Work& work) const {
  const bool is_type_two = forward_is_type_two_ != work.inverse();
  const Tables& tables = is_type_two ? type_two_ : type_three_;
  const auto mix = [&](const void* outer, Index stride, bool inwards) {
    const bool has_points = inwards == is_type_two;
    kernels_.mix_rows({.outer = static_cast<Real*>(const_cast<void*>(outer)),  // Only read, if inwards.
                       .outer_stride = stride,
                       .width = columns.count,
                       .inner = reinterpret_cast<Real*>(work.scratch),
                       .groups = has_points ? tables.points.data() : tables.bins.data(),
                       .count = std::ssize(has_points ? tables.points : tables.bins),
                       .inwards = inwards,
                       .is_diagonal = has_points,
                       .scale = static_cast<Real>(work.scale)});
  };
  const Index width = round_up(columns.count, kernels_.lanes);
  if (is_widened_) std::fill_n(reinterpret_cast<Real*>(work.scratch), 2 * width * inner_.length(), 0);
  mix(columns.input, columns.input_stride, true);
  inner_.run_on_ordered({reinterpret_cast<std::complex<Real>*>(work.scratch), width, width}, {},
                        {work.direction, 1, nullptr});
  mix(columns.output, columns.output_stride, false);
}

template class CosineColumns<float>;
template class CosineColumns<double>;

}  // namespace argand::fft::cpu
