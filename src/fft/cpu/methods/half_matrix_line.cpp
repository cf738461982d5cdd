// A short real, cosine or sine line as a product with half its matrix. In all kinds but type IV, a point j
// and its mirror image j' have the same entries for even bins, and opposite ones for odd bins:
//
//   X[2k] = Σ_j (x[j] + x[j'])·M[j][2k],  X[2k+1] = Σ_j (x[j] - x[j'])·M[j][2k+1]
//
// where j runs over half the points, and a complex bin counts as two. Making those sums and differences is
// folding; the other direction unfolds its results. `HalfProduct` in kernels.hpp has the layout.
#include <fmt/core.h>

#include "fft/cpu/definition.hpp"
#include "fft/cpu/plan/planner.hpp"
#include "fft/factors.hpp"

namespace argand::fft::cpu {
namespace {

template <class Real>
class HalfMatrixLine final : public LineTransform {
 public:
  HalfMatrixLine(const KernelSets<Real>& sets, Kind kind, Norm norm, Index length);

  void run(const Batch& lines, const Work& work) const override;
  void run_line(const void* input, void* output, const Work& work) const override {
    run({input, 0, output, 0, 1}, work);
  }
  [[nodiscard]] Index scratch_bytes(Direction /*direction*/, bool /*in_place*/,
                                    int /*threads*/) const override {
    return Work::scratch_for<Real>(2 * HalfProduct<Real>::lines_at_once * product_[0].room);
  }
  [[nodiscard]] std::string describe() const override;

 private:
  const Kernels<Real>& kernels_;
  /// Both by direction.
  HalfProduct<Real> product_[2]{};
  std::array<AlignedArray<Real>, 2> matrix_;
};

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

template <class Real>
HalfMatrixLine<Real>::HalfMatrixLine(const KernelSets<Real>& sets, Kind kind, Norm norm, Index length)
    : LineTransform({length, sizeof(Real)}, spectrum_side<Real>(kind, length)),
      kernels_(sets.within(length / 4)),
      matrix_(matrices_of<Real>(kind, norm, length, true)) {
  for (int way = 0; way < 2; ++way) {
    HalfProduct<Real>& product = product_[way];
    product.points = length;
    product.bins = kind == Kind::real ? length / 2 * 2 + 2 : length;
    product.lone = kind == Kind::real ? 1 : 0;
    product.folds = (way == 0) != (kind == Kind::dct3 || kind == Kind::dst3);
    product.pairs = divide_up(product.bins, 2);
    product.room = round_up(2 * product.pairs + 1, 2 * kernels_.lanes);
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
  product.scratch = reinterpret_cast<Real*>(work.scratch);
  kernels_.half_product(product);
}

template <class Real>
std::string HalfMatrixLine<Real>::describe() const {
  return fmt::format("by half its matrix ({})", kernels_.name);
}

/// The length below which it wins. That is further where the fast algorithm has more to do.
Index half_matrix_reach(const Request& request) {
  if (!is_smooth(logical_length(request.kind, request.length), max_butterfly_radix))
    return HalfProduct<float>::longest + 1;
  return request.kind == Kind::real && request.length % 2 == 0 ? 32 : 64;
}

void offer_half_matrix_line(Planner& /*planner*/, const Request& request, Candidates& candidates) {
  if (!request.is_one_of(
          {Kind::real, Kind::dct1, Kind::dct2, Kind::dct3, Kind::dst1, Kind::dst2, Kind::dst3}))
    return;
  if (request.length > Kernels<float>::longest_short_product && request.length < half_matrix_reach(request))
    candidates.push_back({unrivalled});
}

template <class Real>
Transforms build_half_matrix_line(Planner& planner, const Request& request, const Candidate& /*candidate*/) {
  return {std::make_unique<HalfMatrixLine<Real>>(planner.kernels<Real>(), request.kind, request.norm,
                                                 request.length)};
}

}  // namespace

extern const Method half_matrix_line_method{Scope::line, offer_half_matrix_line,
                                            build_half_matrix_line<float>, build_half_matrix_line<double>};

}  // namespace argand::fft::cpu
