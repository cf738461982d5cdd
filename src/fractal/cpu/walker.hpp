// The careful part of perturbation on the CPU, one sample at a time: skips, rebasing, escapes, and numbers
// too small for a double. It hands a sample back as soon as plain steps in SIMD would be faster.
#pragma once

#include <memory>
#include <vector>

#include "fractal/deep/reference.hpp"

namespace argand::fractal::cpu {

/// The steps that SIMD takes between two looks at a sample.
inline constexpr Index round_steps = 32;
/// Leaving the rounds for a shorter skip costs more than it saves.
inline constexpr Index worthwhile_skip = 128;
/// A δ above this at the end of a round cannot have lost bits to underflow during it.
inline constexpr double least_plain_delta = 0x1p-640;

struct Walk {
  Wide delta;
  Wide delta_c;
  Wide tangent;
  /// In the reference.
  Index place = 0;
  Index count = 0;
  /// In the results.
  Index sample = 0;
};

class Walker {
 public:
  Walker(const Job& job, std::shared_ptr<const Reference> reference);

  [[nodiscard]] Walk start(Index row, Index column, Index sample) const;

  /// Takes at least `least_steps` steps, and goes on until the sample is ready for a round. Returns false if
  /// it has its result instead.
  bool advance(Walk& walk, Index least_steps, const Escapes& escapes, Monitor& monitor) const;

  /// How many rounds fit before the orbit's end and the limit of iterations.
  [[nodiscard]] Index rounds_left(Index place, Index count) const {
    return std::min(reference_->end_after(place) - place - 1, job_.iterations - count) / round_steps;
  }

  /// True if a δ with this larger part should skip rather than take a round.
  [[nodiscard]] bool should_skip(Index place, double delta) const {
    return delta < worthwhile_reach_[static_cast<std::size_t>(place) / Skips::shortest];
  }

  [[nodiscard]] const std::complex<double>* plain_points() const { return plain_points_.data(); }
  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const Wide& reference_c() const { return reference_->c; }
  [[nodiscard]] const Wide& c_spacing() const { return c_spacing_; }

 private:
  [[nodiscard]] bool is_ready(const Walk& walk) const;
  Index take_plain_steps(Walk& walk, Index most) const;
  void write(const Walk& walk, const Wide& z, const Escapes& escapes) const;

  Job job_;
  std::shared_ptr<const Reference> reference_;
  Wide c_spacing_;
  double bound_;
  std::vector<std::complex<double>> plain_points_;
  /// For each place where a skip may start, the reach of the shortest that is worth leaving the rounds for.
  std::vector<double> worthwhile_reach_;
};

}  // namespace argand::fractal::cpu
