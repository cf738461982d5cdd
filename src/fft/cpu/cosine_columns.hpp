// Cosine and sine transforms of types II and III down real columns, with the method of `FoldedLine`.
//
// In the split inner layout, two real rows are one complex row as they stand, so nothing is shuffled. All
// that follows the complex transform of half the length is one 4 by 4 matrix for each two of its bins. Type
// III is the transpose: the same tables, from the other end.
#pragma once

#include "fft/cpu/columns.hpp"

namespace argand::fft::cpu {

template <class Real>
class CosineColumns final : public ColumnTransform {
 public:
  /// `kernels` are split, and `radices` multiply to half the length, which is even.
  CosineColumns(const Passes<Real>& kernels, const Radices& radices, Kind kind, Norm norm);

  void run(const Batch& columns, const Work& work) const override;
  [[nodiscard]] Panels panels(Index columns) const override { return half_.panels(columns); }
  [[nodiscard]] Index scratch_bytes(Index panel_width) const override {
    return half_.scratch_bytes(panel_width);
  }
  [[nodiscard]] std::string describe() const override { return "folded, " + half_.describe(); }

 private:
  struct Tables {
    std::vector<RowGroup<Real>> points;
    std::vector<RowGroup<Real>> bins;
  };

  const Passes<Real>& kernels_;
  Columns<Real> half_;
  bool forward_is_type_two_;
  Tables type_two_;
  Tables type_three_;
};

}  // namespace argand::fft::cpu
