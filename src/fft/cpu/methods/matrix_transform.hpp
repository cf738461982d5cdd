// Short real, cosine and sine transforms as products with their matrices. Below a few dozen points that beats
// the sweeps of a fast algorithm, and it runs across a batch in either layout.
#pragma once

#include "fft/cpu/kernels.hpp"
#include "fft/cpu/transform.hpp"

namespace argand::fft::cpu {

/// Needs at least two points.
template <class Real>
class MatrixLine final : public LineTransform {
 public:
  MatrixLine(const KernelSets<Real>& sets, Kind kind, Norm norm, Index length);

  void run(const Batch& lines, const Work& work) const override;
  void run_line(const void* input, void* output, const Work& work) const override {
    run({input, 0, output, 0, 1}, work);
  }
  [[nodiscard]] std::optional<KernelCall> bind(const Batch& lines, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  const Kernels<Real>& kernels_;
  /// By direction; null for longer lines.
  ShortKernel short_product_[2]{};
  /// By direction, with a row for each input.
  AlignedArray<Real> matrix_[2];
};

/// Half the work, by the symmetry that all kinds but type IV have. Needs at least four points.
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
    return 0;
  }
  [[nodiscard]] std::string describe() const override;

 private:
  const Kernels<Real>& kernels_;
  /// Both by direction.
  HalfProduct<Real> product_[2]{};
  AlignedArray<Real> matrix_[2];
};

/// Not for `Kind::real`, whose two sides differ in layout.
template <class Real>
class MatrixColumns final : public ColumnTransform {
 public:
  MatrixColumns(const Kernels<Real>& kernels, Kind kind, Norm norm, Index length);

  void run(const Batch& columns, const Work& work) const override;
  [[nodiscard]] Panels panels(Index columns) const override;
  [[nodiscard]] Index scratch_bytes(Index panel_width) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  const Kernels<Real>& kernels_;
  Index length_;
  /// By direction, with a row for each output.
  AlignedArray<Real> matrix_[2];
};

}  // namespace argand::fft::cpu
