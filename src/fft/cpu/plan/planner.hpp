// The one search: it asks every method for its candidates, and builds the cheapest. Unless it is asked to
// measure, it times nothing, so it is quick and always gives the same plan.
#pragma once

#include <variant>

#include "fft/cpu/kernels.hpp"
#include "fft/cpu/plan/method.hpp"

namespace argand::fft::cpu {

/// The ways to transform one axis; the layout of the data picks among them.
struct AxisPlan {
  std::unique_ptr<LineTransform> line;
  /// Empty if there is no batch, or no method for it.
  Transforms batch;
  /// For the elements of the signal and of the spectrum.
  Transpose transpose[2];
  Caches caches;
};

class Planner {
 public:
  using AnyKernels = std::variant<KernelSets<float>, KernelSets<double>>;

  /// `targets` are the Highway targets that may be used. The profile outlives the planner; what it builds
  /// needs neither of the two.
  Planner(Precision precision, std::int64_t targets, const Profile& profile,
          Effort effort = Effort::estimate);
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  ~Planner();

  /// `width` is that of `Request`.
  AxisPlan plan_axis(Kind kind, Norm norm, Index length, bool is_batched, Index width = 1);

  /// Every way to meet the request, in the order of the table, for a caller that compares them in some way of
  /// its own.
  Candidates candidates(const Request& request);

  /// The cheapest of those. Among equals the earlier set of passes wins, and then the earlier candidate. If
  /// there is none, the cost is infinite and the method is null.
  Candidate choose(const Request& request);

  /// Throws `Error` for a candidate without a method.
  Transforms build(const Request& request, const Candidate& candidate);

  /// The seconds that each candidate takes for a line, forward and out of place. Each runs for about
  /// `seconds`.
  std::vector<double> race(const Request& request, const Candidates& rivals, double seconds);

  /// Builds the choice for a line; or with `Effort::measure` the fastest of the cheapest few.
  std::unique_ptr<LineTransform> line(const Request& request);

  template <class Real>
  std::unique_ptr<ComplexLine<Real>> complex_line(const Request& request) {
    return std::unique_ptr<ComplexLine<Real>>(static_cast<ComplexLine<Real>*>(line(request).release()));
  }

  // What methods have to work with.

  [[nodiscard]] const Profile& profile() const { return profile_; }
  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] Index complex_bytes() const { return precision_ == Precision::f32 ? 8 : 16; }

  /// The interleaved ones, widest first, and then the split one if there is any.
  [[nodiscard]] std::span<PassSet> pass_sets() { return pass_sets_; }

  [[nodiscard]] const AnyKernels& any_kernels() const { return kernels_; }

  template <class Real>
  [[nodiscard]] const KernelSets<Real>& kernels() const {
    return std::get<KernelSets<Real>>(kernels_);
  }

 private:
  struct Choice {
    Request request;
    Candidate candidate;
  };

  Candidate fastest(const Request& request);

  Precision precision_;
  Effort effort_;
  const Profile& profile_;
  AnyKernels kernels_;
  std::vector<PassSet> pass_sets_;
  std::vector<Choice> known_;
  std::vector<Choice> measured_;
};

}  // namespace argand::fft::cpu
