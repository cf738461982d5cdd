#include "fft/cpu/methods/matrix_transform.hpp"

#include <fmt/core.h>

#include "fft/cpu/definition.hpp"
#include "fft/cpu/plan/tuning.hpp"

namespace argand::fft::cpu {
namespace {

/// Lines that are copied aside at once when the transform is in place.
constexpr Index lines_at_once = 16;

template <class Real>
void fill_both_directions(AlignedArray<Real> (&matrices)[2], const Definition& definition,
                          bool row_for_each_input) {
  matrices[0] = definition.matrix<Real>(Direction::forward, row_for_each_input);
  matrices[1] = definition.matrix<Real>(Direction::inverse, row_for_each_input);
}

template <class Real>
Index parts_of(Side side) {
  return side.element_bytes / static_cast<Index>(sizeof(Real));
}

template <class Real>
Side spectrum_side(Kind kind, Index length) {
  return kind == Kind::real ? Side{length / 2 + 1, 2 * sizeof(Real)} : Side{length, sizeof(Real)};
}

/// The table of `product`, from the `whole` matrix with a row for each input.
template <class Real>
AlignedArray<Real> halved(const AlignedArray<Real>& whole, const HalfProduct<Real>& product, Index lanes) {
  const Index mirrored = product.points - product.lone;
  const auto entry = [&](Index pair, Index bin) -> Real {
    if (bin >= product.bins || pair >= (mirrored + 1) / 2 + product.lone) return 0;
    const Index point = pair < (mirrored + 1) / 2 ? pair + product.lone : 0;
    if (!product.folds) return whole[bin * product.points + point];
    return whole[point * product.bins + bin] / (2 * pair + 1 == mirrored ? 2 : 1);
  };
  AlignedArray<Real> table(2 * product.pairs * round_up(product.pairs, lanes));
  Real* next = table.data();
  for (Index packet = 0; packet < product.pairs; packet += lanes) {
    for (Index input = 0; input < product.pairs; ++input) {
      for (Index part = 2 * packet; part < 2 * (packet + lanes); ++part)
        *next++ = product.folds ? entry(input, part) : entry(part / 2, 2 * input + part % 2);
    }
  }
  return table;
}

}  // namespace

template <class Real>
MatrixLine<Real>::MatrixLine(const KernelSets<Real>& sets, Kind kind, Norm norm, Index length)
    : LineTransform({length, sizeof(Real)}, spectrum_side<Real>(kind, length)),
      kernels_(sets.within(length / 2)) {
  fill_both_directions(matrix_, Definition(kind, norm, length), true);
  for (int way = 0; way < 2 && length <= Kernels<Real>::longest_short_product; ++way) {
    short_product_[way] = kernels_.short_products[length][kind == Kind::real ? 1 + way : 0];
  }
}

template <class Real>
std::optional<KernelCall> MatrixLine<Real>::bind(const Batch& lines, const Work& work) const {
  const int way = work.inverse() ? 1 : 0;
  if (short_product_[way] == nullptr) return LineTransform::bind(lines, work);
  return KernelCall{short_product_[way],
                    {lines.input_stride * parts_of<Real>(input_side(work.direction)),
                     lines.output_stride * parts_of<Real>(output_side(work.direction)), lines.count, 0,
                     work.inverse(), work.scale, matrix_[way].data(), nullptr, nullptr}};
}

template <class Real>
Index MatrixLine<Real>::scratch_bytes(Direction direction, bool in_place, int /*threads*/) const {
  return in_place ? Work::scratch_for<Real>(lines_at_once * input_side(direction).length) : 0;
}

template <class Real>
void MatrixLine<Real>::run(const Batch& lines, const Work& work) const {
  if (short_product_[0] != nullptr) return (*bind(lines, work))(lines.input, lines.output);
  const Index input_parts = parts_of<Real>(input_side(work.direction));
  const Index output_parts = parts_of<Real>(output_side(work.direction));
  const MatrixProduct<Real> whole{.a = static_cast<const Real*>(lines.input),
                                  .a_stride = lines.input_stride * input_parts,
                                  .b = matrix_[work.inverse() ? 1 : 0].data(),
                                  .b_stride = output_side(work.direction).length * output_parts,
                                  .c = static_cast<Real*>(lines.output),
                                  .c_stride = lines.output_stride * output_parts,
                                  .rows = lines.count,
                                  .depth = input_side(work.direction).length * input_parts,
                                  .columns = output_side(work.direction).length * output_parts,
                                  .scale = static_cast<Real>(work.scale)};
  if (whole.a != whole.c) return kernels_.matrix_product(whole);

  MatrixProduct<Real> part = whole;
  auto* aside = reinterpret_cast<Real*>(work.scratch);
  part.a = aside;
  part.a_stride = whole.depth;
  for (Index first = 0; first < whole.rows; first += lines_at_once) {
    part.rows = std::min(lines_at_once, whole.rows - first);
    part.c = whole.c + first * whole.c_stride;
    for (Index i = 0; i < part.rows; ++i)
      std::copy_n(part.c + i * whole.c_stride, whole.depth, aside + i * whole.depth);
    kernels_.matrix_product(part);
  }
}

template <class Real>
std::string MatrixLine<Real>::describe() const {
  return fmt::format("by its matrix ({})", kernels_.name);
}

template <class Real>
HalfMatrixLine<Real>::HalfMatrixLine(const KernelSets<Real>& sets, Kind kind, Norm norm, Index length)
    : LineTransform({length, sizeof(Real)}, spectrum_side<Real>(kind, length)),
      kernels_(sets.within(length / 4)) {
  fill_both_directions(matrix_, Definition(kind, norm, length), true);
  for (int way = 0; way < 2; ++way) {
    HalfProduct<Real>& product = product_[way];
    product.points = length;
    product.bins = kind == Kind::real ? length / 2 * 2 + 2 : length;
    product.lone = kind == Kind::real ? 1 : 0;
    product.folds = (way == 0) != (kind == Kind::dct3 || kind == Kind::dst3);
    product.pairs = divide_up(product.bins, 2);
    matrix_[way] = halved(matrix_[way], product, kernels_.lanes);
    product.matrix = matrix_[way].data();
  }
}

template <class Real>
void HalfMatrixLine<Real>::run(const Batch& lines, const Work& work) const {
  HalfProduct<Real> product = product_[work.inverse() ? 1 : 0];
  product.input = static_cast<const Real*>(lines.input);
  product.input_stride = lines.input_stride * parts_of<Real>(input_side(work.direction));
  product.output = static_cast<Real*>(lines.output);
  product.output_stride = lines.output_stride * parts_of<Real>(output_side(work.direction));
  product.lines = lines.count;
  product.scale = static_cast<Real>(work.scale);
  kernels_.half_product(product);
}

template <class Real>
std::string HalfMatrixLine<Real>::describe() const {
  return fmt::format("by half its matrix ({})", kernels_.name);
}

template <class Real>
MatrixColumns<Real>::MatrixColumns(const Kernels<Real>& kernels, Kind kind, Norm norm, Index length)
    : kernels_(kernels), length_(length) {
  fill_both_directions(matrix_, Definition(kind, norm, length), false);
}

template <class Real>
Panels MatrixColumns<Real>::panels(Index columns) const {
  return {columns, tuning::panel_bytes(2 * length_) / static_cast<Index>(sizeof(Real)), 2 * kernels_.lanes};
}

template <class Real>
Index MatrixColumns<Real>::scratch_bytes(Index panel_width) const {
  return Work::scratch_for<Real>(length_ * panel_width);
}

/// The panel is copied aside even out of place: it is read many times, and its own rows may share a cache
/// set.
template <class Real>
void MatrixColumns<Real>::run(const Batch& columns, const Work& work) const {
  auto* aside = reinterpret_cast<Real*>(work.scratch);
  for (Index row = 0; row < length_; ++row) {
    std::copy_n(static_cast<const Real*>(columns.input) + row * columns.input_stride, columns.count,
                aside + row * columns.count);
  }
  kernels_.matrix_product({.a = matrix_[work.inverse() ? 1 : 0].data(),
                           .a_stride = length_,
                           .b = aside,
                           .b_stride = columns.count,
                           .c = static_cast<Real*>(columns.output),
                           .c_stride = columns.output_stride,
                           .rows = length_,
                           .depth = length_,
                           .columns = columns.count,
                           .scale = static_cast<Real>(work.scale)});
}

template <class Real>
std::string MatrixColumns<Real>::describe() const {
  return fmt::format("by its matrix ({})", kernels_.name);
}

template class MatrixLine<float>;
template class MatrixLine<double>;
template class HalfMatrixLine<float>;
template class HalfMatrixLine<double>;
template class MatrixColumns<float>;
template class MatrixColumns<double>;

}  // namespace argand::fft::cpu
