// What the SIMD code offers to the rest of the engine: a table of functions for each instruction set.
#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "fft/cpu/passes.hpp"

namespace argand::fft::cpu {

/// The factors of a pointwise step: `fine[k]`, times `*coarse` if that is set. All are 1 if `fine` is null.
/// One more entry follows the last that is used.
template <class Real>
struct Factors {
  const std::complex<Real>* fine = nullptr;
  const std::complex<Real>* coarse = nullptr;
  bool conjugate = false;
};

/// Real numbers at `data[k·step]`, with a step of 1 or -1, which are multiplied by `weight` in passing.
template <class T>
struct Strand {
  T* data;
  Index step;
  std::remove_const_t<T> weight;
};

/// c[i][j] = scale · Σ a[i][k] b[k][j], for at least `2·lanes` columns. `c` overlaps neither.
template <class Real>
struct MatrixProduct {
  const Real* a;
  Index a_stride;
  const Real* b;
  Index b_stride;
  Real* c;
  Index c_stride;
  Index rows;
  Index depth;
  Index columns;
  Real scale;
};

/// Lines times a matrix whose even bins are symmetric in the points, and whose odd bins are antisymmetric. It
/// works on pairs: two neighbouring bins, or the sum and the difference of two mirrored points. A middle
/// point is its own mirror image, and the pair of a lone one comes last. It may work in place.
template <class Real>
struct HalfProduct {
  static constexpr Index longest = 128;
  /// Eight sums fill both multipliers of a core.
  static constexpr int lines_at_once = 4;

  const Real* input;
  Index input_stride;
  Real* output;
  Index output_stride;
  Index lines;
  /// Both count real numbers. Half of the mirrored points must fill a vector.
  Index points;
  Index bins;
  /// 1 if the first point has no mirror image, else 0.
  Index lone;
  /// Whether the points are the input.
  bool folds;
  /// On either side.
  Index pairs;
  /// For each packet of output pairs, a packet for each input pair.
  const Real* matrix;
  Real scale;
  /// For each of the lines at once, twice `room` numbers: whole packets, and more than its pairs.
  Real* scratch;
  Index room;
};

/// output[j][i] = input[i][j], for any number of rows and columns.
using Transpose = void (*)(const void* input, Index input_stride, void* output, Index output_stride,
                           Index rows, Index columns);

template <class Real>
struct Kernels {
  using Complex = std::complex<Real>;

  const char* name;
  int lanes;

  Passes<Real> passes;

  /// Any odd length from `2·lanes + 1` to `longest_odd_line`, by the definition. The table has, for each
  /// packet of k in [1, length/2] and then each j in that range, a packet of cos(2πjk/length) and one of the
  /// sine.
  ShortKernel odd_lines;

  /// output[k] = (input[k] ∘ before · table[k]) ∘ after, where ∘ multiplies real and imaginary parts apart.
  void (*multiply)(const Complex* input, Complex before, const Complex* table, Complex after, Complex* output,
                   Index count);

  /// With a = low[k] and b = conj(high[-k]), writes scale·((a+b) + (a-b)·factor[k]) to low_output[k] and the
  /// conjugate of scale·((a+b) - (a-b)·factor[k]) to high_output[-k]. It may work in place.
  void (*combine_mirrored)(const Complex* low, const Complex* high, Complex* low_output, Complex* high_output,
                           Index count, const Factors<Real>& factors, Real scale);

  /// (real[k], imaginary[k]) = input[k] · factor[k], and output[k] = (real[k], imaginary[k]) · factor[k]. A
  /// strand without data is dropped, or read as zeros.
  void (*unzip)(const Complex* input, Factors<Real> factors, Strand<Real> real, Strand<Real> imaginary,
                Index count);
  void (*zip)(Strand<const Real> real, Strand<const Real> imaginary, Factors<Real> factors, Complex* output,
              Index count);

  void (*half_product)(const HalfProduct<Real>&);
  void (*matrix_product)(const MatrixProduct<Real>&);

  /// The same for lines of n real numbers, where n is the first index, with distances that count real
  /// numbers. By the second index, the result has n numbers, the result is the bins of a real transform, or
  /// the input is. Null if the result is shorter than a vector, or longer than four.
  static constexpr int longest_short_product = 16;
  ShortKernel short_products[longest_short_product + 1][3];

  Transpose transpose_real;
  Transpose transpose_complex;
};

template <class Real>
struct HalfcomplexKernels;
template <class Real>
struct LineKernels;
struct StepKernels;

/// The tables for a set of Highway targets, widest first. The last has one lane.
template <class Real>
class KernelSets {
 public:
  explicit KernelSets(std::int64_t targets);

  [[nodiscard]] const Kernels<Real>& widest() const { return *sets_.front(); }

  /// The widest with at most so many lanes.
  [[nodiscard]] const Kernels<Real>& within(Index lanes) const;

  [[nodiscard]] const std::vector<const Kernels<Real>*>& all() const { return sets_; }

  /// The passes with a split inner layout; null if there are none.
  [[nodiscard]] const Passes<Real>* split() const { return split_; }

  /// The widest of these two; null without SIMD.
  [[nodiscard]] const HalfcomplexKernels<Real>* halfcomplex() const { return halfcomplex_; }
  [[nodiscard]] const LineKernels<Real>* lines() const { return lines_; }

  [[nodiscard]] const StepKernels& steps() const { return *steps_; }

 private:
  std::vector<const Kernels<Real>*> sets_;
  const Passes<Real>* split_ = nullptr;
  const HalfcomplexKernels<Real>* halfcomplex_ = nullptr;
  const LineKernels<Real>* lines_ = nullptr;
  const StepKernels* steps_ = nullptr;
};

}  // namespace argand::fft::cpu
