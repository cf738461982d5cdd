// Batches of short real lines, and of cosine and sine lines of types II and III, a vector's worth at a time.
//
// The lines are turned into rows, so each lane has a line, and any length fills its vectors. The spectrum of
// n real points takes n rows: Re X[k] in row k, and Im X[k] in row n - k. Decimation in time then needs only
// the butterflies up to the middle of each span, and works in place (Bergland, 1968; Sorensen and others,
// 1987). Cosines and sines take the steps of `FoldedLine`, whose order and signs are part of the turns. An
// inverse real transform and type III are the transposes: the same tables, from the other end.
#pragma once

#include <vector>

#include "fft/cpu/halfcomplex_kernels.hpp"
#include "fft/cpu/methods/columns.hpp"

namespace argand::fft::cpu {

template <class Real>
class HalfcomplexLines final : public LineTransform {
 public:
  /// The length is at least `kernels.lanes`, and has no prime factor above `max_loop_radix`.
  HalfcomplexLines(const HalfcomplexKernels<Real>& kernels, Kind kind, Norm norm, Index length);

  void run(const Batch& lines, const Work& work) const override;
  void run_line(const void* input, void* output, const Work& work) const override {
    run({input, 0, output, 0, 1}, work);
  }
  [[nodiscard]] Index lines_abreast() const override { return kernels_.lanes; }
  [[nodiscard]] Index scratch_bytes(Direction /*direction*/, bool /*in_place*/,
                                    int /*threads*/) const override {
    return rows_bytes();
  }
  [[nodiscard]] std::string describe() const override;

  /// Not for `Kind::real`. Each vector of columns needs `rows_bytes()` of scratch.
  void run_columns(const Batch& columns, const Work& work) const;
  [[nodiscard]] Index rows_bytes() const;

 private:
  using Complex = std::complex<Real>;

  /// Where the real numbers of a line belong.
  struct Places {
    std::vector<std::uint32_t> rows;
    /// By whether the transform is transposed.
    std::vector<Real> weights[2];
  };

  struct Pass {
    int radix;
    Index span;
    int kernel;  // Its index in the tables.
    std::vector<Complex> twiddles;
    AlignedArray<Complex> matrix;
  };

  void plan_passes();
  [[nodiscard]] std::uint32_t row_of_point(Index point) const;
  void place_real();
  void place_folded(bool sine, bool orthogonal);
  [[nodiscard]] bool is_transposed(const Work& work) const {
    return forward_is_transposed_ != work.inverse();
  }
  [[nodiscard]] Placing<Real> placing(const Batch& lines, const Work& work, bool inwards) const;
  void transform(Real* rows, bool transposed) const;

  const HalfcomplexKernels<Real>& kernels_;
  Index length_;
  bool forward_is_transposed_;
  std::vector<Pass> passes_;
  Places points_;
  Places bins_;
  /// From the bins of the folded signal to cosines; empty for a real transform.
  std::vector<Complex> reflections_;
};

/// The same transform down adjacent columns, which are rows as they stand.
template <class Real>
class HalfcomplexColumns final : public ColumnTransform {
 public:
  /// `lines` outlives this.
  explicit HalfcomplexColumns(const HalfcomplexLines<Real>& lines) : lines_(lines) {}

  void run(const Batch& columns, const Work& work) const override { lines_.run_columns(columns, work); }
  [[nodiscard]] Panels panels(Index columns) const override;
  [[nodiscard]] Index scratch_bytes(Index panel_width) const override {
    return divide_up(panel_width, lines_.lines_abreast()) * lines_.rows_bytes();
  }
  [[nodiscard]] std::string describe() const override { return lines_.describe(); }

 private:
  const HalfcomplexLines<Real>& lines_;
};

}  // namespace argand::fft::cpu
