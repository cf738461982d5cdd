// Chooses how to compute each axis, by the cost model.
#pragma once

#include <memory>

#include "fft/cpu/methods/real_line.hpp"
#include "fft/cpu/plan/cost_model.hpp"

namespace argand::fft::cpu {

/// The ways to transform one axis; the layout of the data picks among them.
struct AxisPlan {
  std::unique_ptr<LineTransform> line;
  /// For batches, or null; and about how many times as fast it is where its vectors are full.
  std::unique_ptr<LineTransform> abreast;
  double abreast_gain = 0;
  /// Null where the lines of a buffer do better.
  std::unique_ptr<ColumnTransform> columns;
  /// Whether even contiguous lines are better transposed into columns.
  bool prefers_columns = false;
  /// For the elements of the signal and of the spectrum.
  Transpose transpose[2]{};
};

template <class Real>
class Planner {
 public:
  /// `targets` are the Highway targets that may be used.
  explicit Planner(std::int64_t targets);

  AxisPlan plan_axis(Kind kind, Norm norm, Index length, bool is_batched);

 private:
  enum class Method { butterfly, codelet, by_definition, direct, four_step, rader, bluestein };

  struct Choice {
    Method method;
    std::size_t set;
    /// The codelet's number, the first radix, the height, or the inner length.
    Index parameter;
    double cost;
  };

  struct Set {
    const Passes<Real>* passes;
    /// Null for split passes, which have no other kernels.
    const Kernels<Real>* kernels;
    CostModel costs;
  };

  Choice choose_by_factors(Index length);
  /// The length from `least` on whose complex transform should be fastest.
  Index fastest_length(Index least);
  Choice choose(Index length);
  std::unique_ptr<ComplexLine<Real>> complex_line(Index length);
  std::unique_ptr<ComplexLine<Real>> build(Index length, const Choice& choice);
  std::unique_ptr<ColumnTransform> complex_columns(Index length);
  RealLine<Real> real_line(Index length);
  std::unique_ptr<LineTransform> line(Kind kind, Norm norm, Index length);

  KernelSets<Real> kernels_;
  std::vector<Set> sets_;
  /// Cosine and sine lines have a buffer of their own, so their inner transforms should do without.
  bool frugal_ = false;
};

}  // namespace argand::fft::cpu
