// Cosine and sine transforms of types II and III down real columns, with the method of `FoldedLine`.
//
// In the split inner layout, two real rows are one complex row as they stand, so nothing is shuffled. All
// that follows the complex transform of half the length is one 4 by 4 matrix for each two of its bins. Type
// III is the transpose: the same tables, from the other end. An odd length is widened with zeros instead.
#pragma once

#include "fft/cpu/columns.hpp"

namespace argand::fft::cpu {

template <class Real>
class CosineColumns final : public ColumnTransform {
 public:
  /// `kernels` are split. `radices` multiply to half of an even length, or to an odd one.
  CosineColumns(const Passes<Real>& kernels, Index length, const Radices& radices, Kind kind, Norm norm);

  void run(const Batch& columns, const Work& work) const override;
  [[nodiscard]] Panels panels(Index columns) const override { return inner_.panels(columns); }
  [[nodiscard]] Index scratch_bytes(Index panel_width) const override {
    return inner_.scratch_bytes(panel_width);
  }
  [[nodiscard]] std::string describe() const override { return "folded, " + inner_.describe(); }

 private:
  struct Tables {
    std::vector<RowGroup<Real>> points;
    std::vector<RowGroup<Real>> bins;
  };

  const Passes<Real>& kernels_;
  Columns<Real> inner_;
  bool is_widened_;
  bool forward_is_type_two_;
  Tables type_two_;
  Tables type_three_;
};

}  // namespace argand::fft::cpu
