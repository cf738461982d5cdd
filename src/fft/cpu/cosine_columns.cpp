#include "fft/cpu/cosine_columns.hpp"

#include <numbers>

#include "fft/roots.hpp"

namespace argand::fft::cpu {
namespace {

/// Inner row j has the points 2j and 2j + 1 of the folded signal.
template <class Real>
std::vector<RowGroup<Real>> point_groups(Index length, bool sine) {
  std::vector<RowGroup<Real>> groups(length / 4);
  for (Index point = 0; point < length; ++point) {
    RowGroup<Real>& group = groups[point / 4];
    group.outer[point % 4] = static_cast<std::uint32_t>(point);
    group.inner[point % 4] = static_cast<std::uint32_t>(point % 2 == 0 ? point / 2 : length - 1 - point / 2);
    group.matrix[point % 4][point % 4] = sine && point % 2 != 0 ? -1 : 1;
  }
  return groups;
}

/// Group k > 0 has the bins k and h - k of the half-length transform Z. Group 0 has the two that are their
/// own partners, 0 and h/2.
template <class Real>
std::vector<RowGroup<Real>> bin_groups(Index length, bool sine) {
  using Wide = std::complex<typename Roots<Real>::Wide>;
  const Index half = length / 2;
  const Roots<Real> roots(4 * length);
  std::vector<RowGroup<Real>> groups(length / 4);
  for (Index k = 0; k < length / 4; ++k) {
    const Index bins[2] = {k, k == 0 ? half / 2 : half - k};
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
  groups[0].matrix[0][1] = std::numbers::sqrt2_v<Real>;  // There is no X[n]; Z[0] gives X[h] instead.
  groups[0].matrix[1][1] = -std::numbers::sqrt2_v<Real>;
  return groups;
}

}  // namespace

template <class Real>
CosineColumns<Real>::CosineColumns(const Passes<Real>& kernels, const Radices& radices, Kind kind, Norm norm)
    : kernels_(kernels),
      half_(kernels, radices),
      forward_is_type_two_(kind == Kind::dct2 || kind == Kind::dst2) {
  const bool sine = kind == Kind::dst2 || kind == Kind::dst3;
  const Index half = half_.length();
  type_three_ = type_two_ = {point_groups<Real>(2 * half, sine), bin_groups<Real>(2 * half, sine)};
  for (int part = 0; part < 2; ++part) {  // The weights of X[0].
    type_two_.bins[0].matrix[part][0] = norm == Norm::ortho ? std::numbers::sqrt2_v<Real> : 2;
    type_three_.bins[0].matrix[part][0] = norm == Norm::ortho ? std::numbers::sqrt2_v<Real> : 1;
  }
  // The rows that go in take their places for the passes; for type III, those of an inverse.
  const std::vector<std::uint32_t> positions = half_.positions();
  for (Index number = 0; number < half / 2; ++number) {
    for (std::uint32_t& row : type_two_.points[number].inner) row = 2 * positions[row / 2] + row % 2;
    for (std::uint32_t& row : type_three_.bins[number].inner)
      row = 2 * positions[(half - row / 2) % half] + row % 2;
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
                       .count = half_.length() / 2,
                       .inwards = inwards,
                       .is_diagonal = has_points,
                       .scale = static_cast<Real>(work.scale)});
  };
  mix(columns.input, columns.input_stride, true);
  const Index width = round_up(columns.count, kernels_.lanes);
  half_.run_on_ordered({reinterpret_cast<std::complex<Real>*>(work.scratch), width, width}, {},
                       {work.direction, 1, nullptr});
  mix(columns.output, columns.output_stride, false);
}

template class CosineColumns<float>;
template class CosineColumns<double>;

}  // namespace argand::fft::cpu
