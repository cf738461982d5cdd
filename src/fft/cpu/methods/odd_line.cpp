// A short complex line of odd length n by its definition, halved by symmetry. For k from 1 to n/2,
//
//   X[k], X[n-k] = x[0] + Σ_j (x[j] + x[n-j])·cos(2πjk/n) ∓ i·Σ_j (x[j] - x[n-j])·sin(2πjk/n)
//
// with j over the same range. The lanes run along k, so it fills its vectors even where n is a prime.
#include <fmt/core.h>

#include "fft/cpu/plan/planner.hpp"
#include "fft/cpu/short_line.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {
namespace {

void offer_odd_line(Planner& planner, const Request& request, Candidates& candidates) {
  if (request.kind != Kind::complex || request.length % 2 == 0 || request.length > longest_odd_line) return;
  const Index half = request.length / 2;
  for (PassSet& set : planner.pass_sets()) {
    if (set.is_split() || half < set.lanes()) continue;
    candidates.push_back(
        {set.vectors(half) * (2.0 * static_cast<double>(half) + 12) + 1.5 * call_cost, &set});
  }
}

/// The table of `Kernels::odd_lines`.
template <class Real>
AlignedArray<std::complex<Real>> odd_line_table(Index length, Index lanes) {
  using Complex = std::complex<Real>;
  std::vector<Complex> roots(length);
  for (Index k = 0; k < length; ++k) roots[k] = static_cast<Complex>(unit_root(-k, length));
  const Index half = length / 2;
  AlignedArray<Complex> table(2 * half * round_up(half, lanes));
  Complex* entry = table.data();
  for (Index next = 0; next < half; next += lanes) {
    for (Index j = 1; j <= half; ++j, entry += 2 * lanes) {
      for (Index lane = 0; lane < lanes; ++lane) {
        const Complex root = roots[j * (std::min(next, half - lanes) + lane + 1) % length];
        entry[lane] = {root.real(), root.real()};
        entry[lanes + lane] = {root.imag(), root.imag()};
      }
    }
  }
  return table;
}

template <class Real>
Transforms build_odd_line(Planner& planner, const Request& request, const Candidate& candidate) {
  const Kernels<Real>& kernels = planner.kernels<Real>().within(candidate.set->lanes());
  const Codelet codelet{static_cast<int>(request.length), {}, 1, {kernels.odd_lines, kernels.odd_lines}};
  return {std::make_unique<ShortLine<Real>>(
      codelet,
      std::array{odd_line_table<Real>(request.length, kernels.lanes), AlignedArray<std::complex<Real>>()},
      fmt::format("{} points by the definition ({})", request.length, kernels.name))};
}

}  // namespace

extern const Method odd_line_method{Scope::line, offer_odd_line, build_odd_line<float>,
                                    build_odd_line<double>};

}  // namespace argand::fft::cpu
