// A short real, cosine or sine line as a product with its matrix, X[k] = Σ_j x[j]·M[j][k], which
// definition.hpp gives. The lanes run along k, and the lines of a batch are the rows of the left factor. Up
// to 16 points there is a short product: a kernel for just that size.
#include <fmt/core.h>

#include "fft/cpu/definition.hpp"
#include "fft/cpu/plan/planner.hpp"

namespace argand::fft::cpu {
namespace {

/// Below this, a product beats the sweeps of a fast algorithm.
constexpr Index matrix_line_length = 32;

/// Lines that are copied aside at once when the input cannot be read where it lies.
constexpr Index lines_aside = 16;

template <class Real>
class MatrixLine final : public LineTransform {
 public:
  MatrixLine(const KernelSets<Real>& sets, Kind kind, Norm norm, Index length);

  void run(const Batch& lines, const Work& work) const override;
  void run_line(const void* input, void* output, const Work& work) const override {
    run({input, 0, output, 0, 1}, work);
  }
  [[nodiscard]] std::optional<KernelCall> bind(const Batch& lines, const Work& work,
                                               bool roomy) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  /// A real signal's first and middle bins have no imaginary part. Whatever lies there may be NaN.
  [[nodiscard]] bool reads_bins(Direction direction) const {
    return parts_of<Real>(input_side(direction)) == 2;
  }

  const Kernels<Real>& kernels_;
  /// By direction; null for longer lines.
  ShortKernel short_product_[2]{};
  /// By direction, with a row for each input.
  std::array<AlignedArray<Real>, 2> matrix_;
};

/// The table of a short product.
template <class Real>
AlignedArray<Real> in_packets(const AlignedArray<Real>& matrix, Index width, Index packet) {
  AlignedArray<Real> table(matrix.size() / width * round_up(width, packet));
  Real* next = table.data();
  for (Index row = 0; row < matrix.size(); row += width) {
    for (Index column = 0; column < width; column += packet)
      next = std::copy_n(matrix.data() + row + std::min(column, width - packet), packet, next);
  }
  return table;
}

template <class Real>
MatrixLine<Real>::MatrixLine(const KernelSets<Real>& sets, Kind kind, Norm norm, Index length)
    : LineTransform({length, sizeof(Real)}, spectrum_side<Real>(kind, length)),
      kernels_(sets.within(length / 2)),
      matrix_(matrices_of<Real>(kind, norm, length, true)) {
  for (int way = 0; way < 2 && length <= Kernels<Real>::longest_short_product; ++way) {
    short_product_[way] = kernels_.short_products[length][kind == Kind::real ? 1 + way : 0];
    if (short_product_[way] == nullptr) continue;
    const Side output = output_side(way == 0 ? Direction::forward : Direction::inverse);
    matrix_[way] = in_packets(matrix_[way], output.length * parts_of<Real>(output), 2 * kernels_.lanes);
  }
}

template <class Real>
[[gnu::always_inline]] inline std::optional<KernelCall> MatrixLine<Real>::bind(const Batch& lines,
                                                                               const Work& work,
                                                                               bool roomy) const {
  const int way = work.inverse() ? 1 : 0;
  if (short_product_[way] == nullptr) return LineTransform::bind(lines, work, roomy);
  return KernelCall{short_product_[way],
                    {lines.input_stride * parts_of<Real>(input_side(work.direction)),
                     lines.output_stride * parts_of<Real>(output_side(work.direction)), lines.count, 0,
                     work.inverse(), work.scale, matrix_[way].data(), nullptr, nullptr}};
}

template <class Real>
Index MatrixLine<Real>::scratch_bytes(Direction direction, bool in_place, int /*threads*/) const {
  if (!in_place && (short_product_[0] != nullptr || !reads_bins(direction))) return 0;
  const Side input = input_side(direction);
  return Work::scratch_for<Real>(lines_aside * input.length * parts_of<Real>(input));
}

template <class Real>
void MatrixLine<Real>::run(const Batch& lines, const Work& work) const {
  if (short_product_[0] != nullptr) return (*bind(lines, work, false))(lines.input, lines.output);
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
  if (whole.a != whole.c && !reads_bins(work.direction)) return kernels_.matrix_product(whole);

  MatrixProduct<Real> part = whole;
  auto* aside = reinterpret_cast<Real*>(work.scratch);
  part.a = aside;
  part.a_stride = whole.depth;
  for (Index first = 0; first < whole.rows; first += lines_aside) {
    part.rows = std::min(lines_aside, whole.rows - first);
    part.c = whole.c + first * whole.c_stride;
    for (Index i = 0; i < part.rows; ++i) {
      Real* const line = aside + i * whole.depth;
      std::copy_n(whole.a + (first + i) * whole.a_stride, whole.depth, line);
      if (!reads_bins(work.direction)) continue;
      line[1] = 0;
      if (whole.columns % 2 == 0) line[whole.columns + 1] = 0;
    }
    kernels_.matrix_product(part);
  }
}

template <class Real>
std::string MatrixLine<Real>::describe() const {
  return fmt::format("by its matrix ({})", kernels_.name);
}

void offer_matrix_line(Planner& /*planner*/, const Request& request, Candidates& candidates) {
  if (has_definition(request.kind) && request.length >= 2 && request.length < matrix_line_length)
    candidates.push_back({unrivalled});
}

template <class Real>
Transforms build_matrix_line(Planner& planner, const Request& request, const Candidate& /*candidate*/) {
  return {std::make_unique<MatrixLine<Real>>(planner.kernels<Real>(), request.kind, request.norm,
                                             request.length)};
}

}  // namespace

extern const Method matrix_line_method{Scope::line, offer_matrix_line, build_matrix_line<float>,
                                       build_matrix_line<double>};

}  // namespace argand::fft::cpu
