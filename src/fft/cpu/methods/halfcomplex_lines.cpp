#include "fft/cpu/methods/halfcomplex_lines.hpp"

#include <fmt/format.h>

#include <numbers>

#include "fft/cpu/plan/tuning.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {
namespace {

/// The odd radices come first, so their spans are odd; and the largest opens, where it has no twiddles.
Radices radices_of(Index length) {
  constexpr int largest_even_radix = 12;  // Larger ones spill too many registers.
  Radices radices;
  Index twos = length & -length;
  for (Index prime = 3, odd = length / twos; odd > 1; prime += 2) {
    for (; odd % prime == 0; odd /= prime) radices.insert(radices.begin(), static_cast<int>(prime));
  }
  if (radices.size() > 1 && radices.front() == 3) {
    radices.pop_back();
    radices.front() = 9;
  }
  for (; twos > 1 && twos != 8 && !radices.empty() && 2 * radices.back() <= largest_even_radix; twos /= 2)
    radices.back() *= 2;
  for (; twos > 1; twos /= radices.back())
    radices.push_back(twos == 16 ? 4 : static_cast<int>(std::min<Index>(twos, 8)));
  return radices;
}

template <class Real>
Side spectrum_side(Kind kind, Index length) {
  return kind == Kind::real ? Side{length / 2 + 1, 2 * sizeof(Real)} : Side{length, sizeof(Real)};
}

}  // namespace

template <class Real>
HalfcomplexLines<Real>::HalfcomplexLines(const HalfcomplexKernels<Real>& kernels, Kind kind, Norm norm,
                                         Index length)
    : LineTransform({length, sizeof(Real)}, spectrum_side<Real>(kind, length)),
      kernels_(kernels),
      length_(length),
      forward_is_transposed_(kind == Kind::dct3 || kind == Kind::dst3) {
  plan_passes();
  if (kind == Kind::real) {
    place_real();
  } else {
    place_folded(kind == Kind::dst2 || kind == Kind::dst3, norm == Norm::ortho);
  }
}

template <class Real>
void HalfcomplexLines<Real>::plan_passes() {
  const Roots<Real> roots(length_);
  Index span = 1;
  for (const int radix : radices_of(length_)) {
    const bool is_looped = radix > max_butterfly_radix || kernels_.passes[0][radix] == nullptr;
    Pass pass{radix,
              span,
              is_looped ? 0 : radix,
              {},
              is_looped ? loop_matrix<Real>(radix) : AlignedArray<Complex>()};
    const Index blocks = length_ / span / radix;
    for (Index k = 1; k <= span / 2; ++k) {
      for (int r = 1; r < radix; ++r) pass.twiddles.push_back(roots[k * r * blocks]);
    }
    passes_.push_back(std::move(pass));
    span *= radix;
  }
}

/// The digits are reversed.
template <class Real>
std::uint32_t HalfcomplexLines<Real>::row_of_point(Index point) const {
  Index row = 0;
  for (auto pass = passes_.rbegin(); pass != passes_.rend(); point /= pass++->radix)
    row += point % pass->radix * pass->span;
  return static_cast<std::uint32_t>(row);
}

/// The imaginary parts of the first and the middle bin are in a spare row, which no pass touches.
template <class Real>
void HalfcomplexLines<Real>::place_real() {
  for (Index point = 0; point < length_; ++point) points_.rows.push_back(row_of_point(point));
  points_.weights[0] = points_.weights[1] = std::vector<Real>(length_, 1);
  for (Index bin = 0; bin <= length_ / 2; ++bin) {
    const bool is_real = 2 * bin % length_ == 0;
    for (const Index row : {bin, is_real ? length_ : length_ - bin}) {
      bins_.rows.push_back(static_cast<std::uint32_t>(row));
      bins_.weights[0].push_back(1);
      bins_.weights[1].push_back(is_real ? 1 : 2);
    }
  }
}

template <class Real>
void HalfcomplexLines<Real>::place_folded(bool sine, bool orthogonal) {
  constexpr Real sqrt2 = std::numbers::sqrt2_v<Real>;
  for (Index j = 0; j < length_; ++j) {
    points_.rows.push_back(row_of_point(j % 2 == 0 ? j / 2 : length_ - 1 - j / 2));
    const Index bin = sine ? length_ - 1 - j : j;
    bins_.rows.push_back(static_cast<std::uint32_t>(bin));
    for (const bool transposed : {false, true}) {
      const Real first_weight = orthogonal ? sqrt2 : transposed ? 1 : 2;
      points_.weights[transposed].push_back(sine && j % 2 != 0 ? -1 : 1);
      bins_.weights[transposed].push_back(bin == 0 ? first_weight : 2 * bin == length_ ? sqrt2 : 2);
    }
  }
  const Roots<Real> roots(4 * length_);
  for (Index bin = 1; 2 * bin < length_; ++bin) reflections_.push_back(roots[bin]);
}

template <class Real>
void HalfcomplexLines<Real>::transform(Real* rows, bool transposed) const {
  if (transposed && !reflections_.empty()) kernels_.reflect(rows, length_, reflections_.data());
  for (std::size_t step = 0; step < passes_.size(); ++step) {
    const Pass& pass = passes_[transposed ? passes_.size() - 1 - step : step];
    kernels_.passes[transposed][pass.kernel](
        {pass.span, length_, pass.twiddles.data(), {pass.radix, pass.matrix.data()}}, rows);
  }
  if (!transposed && !reflections_.empty()) kernels_.reflect(rows, length_, reflections_.data());
}

template <class Real>
Placing<Real> HalfcomplexLines<Real>::placing(const Batch& lines, const Work& work, bool inwards) const {
  const bool transposed = is_transposed(work);
  const Places& places = inwards == transposed ? bins_ : points_;
  const Side side = inwards ? input_side(work.direction) : output_side(work.direction);
  return {.lines = static_cast<Real*>(inwards ? const_cast<void*>(lines.input)
                                              : lines.output),  // Only read, if inwards.
          .stride =
              (inwards ? lines.input_stride : lines.output_stride) * side.element_bytes / Index{sizeof(Real)},
          .count = lines.count,
          .length = std::ssize(places.rows),
          .rows = places.rows.data(),
          .weights = places.weights[transposed].data(),
          .scale = inwards ? static_cast<Real>(work.scale) : 1};
}

template <class Real>
void HalfcomplexLines<Real>::run(const Batch& lines, const Work& work) const {
  Placing<Real> in = placing(lines, work, true);
  Placing<Real> out = placing(lines, work, false);
  auto* rows = reinterpret_cast<Real*>(work.scratch);
  std::fill_n(rows + length_ * kernels_.lanes, kernels_.lanes, 0);
  for (Index left = lines.count;; left -= kernels_.lanes) {
    in.count = out.count = std::min<Index>(left, kernels_.lanes);
    kernels_.turn_in(in, rows);
    transform(rows, is_transposed(work));
    kernels_.turn_out(out, rows);
    if (left <= kernels_.lanes) return;
    in.lines += kernels_.lanes * in.stride;
    out.lines += kernels_.lanes * out.stride;
  }
}

template <class Real>
void HalfcomplexLines<Real>::run_columns(const Batch& columns, const Work& work) const {
  const Index distance = rows_bytes() / Index{sizeof(Real)};
  auto* rows = reinterpret_cast<Real*>(work.scratch);
  kernels_.copy_in(placing(columns, work, true), rows, distance);
  for (Index vector = 0; vector * kernels_.lanes < columns.count; ++vector)
    transform(rows + vector * distance, is_transposed(work));
  kernels_.copy_out(placing(columns, work, false), rows, distance);
}

template <class Real>
Index HalfcomplexLines<Real>::rows_bytes() const {
  return spread_stride((length_ + 1) * kernels_.lanes, sizeof(Real)) * Index{sizeof(Real)};
}

template <class Real>
std::string HalfcomplexLines<Real>::describe() const {
  return fmt::format("halfcomplex, {} abreast, radices {} ({})", kernels_.lanes,
                     fmt::join(radices_of(length_), "*"), kernels_.name);
}

template <class Real>
Panels HalfcomplexColumns<Real>::panels(Index columns) const {
  return {columns, tuning::panel_bytes(lines_.input_side(Direction::forward).length) / Index{sizeof(Real)},
          lines_.lines_abreast()};
}

template class HalfcomplexColumns<float>;
template class HalfcomplexColumns<double>;
template class HalfcomplexLines<float>;
template class HalfcomplexLines<double>;

}  // namespace argand::fft::cpu
