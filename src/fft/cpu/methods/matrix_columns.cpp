// Short cosine and sine transforms down adjacent columns, as their matrix times a panel of those columns:
//
//   X[k][c] = Σ_j M[k][j]·x[j][c]
//
// The lanes run along c. A real transform has no such method, since its two sides differ in layout.
#include <fmt/core.h>

#include "fft/cpu/definition.hpp"
#include "fft/cpu/plan/planner.hpp"

namespace argand::fft::cpu {
namespace {

/// Below this, a product beats copying the columns into lines.
constexpr Index matrix_columns_length = 32;

template <class Real>
class MatrixColumns final : public ColumnTransform {
 public:
  MatrixColumns(const Kernels<Real>& kernels, const Caches& caches, Kind kind, Norm norm, Index length);

  void run(const Batch& columns, const Work& work) const override;
  [[nodiscard]] Panels panels(Index columns) const override;
  [[nodiscard]] Index scratch_bytes(Index panel_width) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  const Kernels<Real>& kernels_;
  Index length_;
  Index panel_width_;
  /// By direction, with a row for each output.
  std::array<AlignedArray<Real>, 2> matrix_;
};

template <class Real>
MatrixColumns<Real>::MatrixColumns(const Kernels<Real>& kernels, const Caches& caches, Kind kind, Norm norm,
                                   Index length)
    : ColumnTransform({length, sizeof(Real)}),
      kernels_(kernels),
      length_(length),
      panel_width_(caches.panel_bytes(2 * length) / Index{sizeof(Real)}),
      matrix_(matrices_of<Real>(kind, norm, length, false)) {}

template <class Real>
Panels MatrixColumns<Real>::panels(Index columns) const {
  return {columns, panel_width_, 2 * kernels_.lanes};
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

void offer_matrix_columns(Planner& /*planner*/, const Request& request, Candidates& candidates) {
  if (!has_definition(request.kind) || request.kind == Kind::real) return;
  if (request.length >= 2 && request.length < matrix_columns_length) candidates.push_back({unrivalled});
}

template <class Real>
Transforms build_matrix_columns(Planner& planner, const Request& request, const Candidate& /*candidate*/) {
  return {.columns = std::make_unique<MatrixColumns<Real>>(planner.kernels<Real>().widest(),
                                                           planner.profile().caches, request.kind,
                                                           request.norm, request.length)};
}

}  // namespace

extern const Method matrix_columns_method{Scope::batch, offer_matrix_columns, build_matrix_columns<float>,
                                          build_matrix_columns<double>};

}  // namespace argand::fft::cpu
