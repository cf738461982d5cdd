// A complex line by a codelet: one kernel that holds all the passes of a direct line (direct_line.hpp has the
// formula and the layout), with every size and address known to the compiler. A codelet of one pass is a lone
// butterfly. Each set of passes lists the lengths that it has one for.
#include <fmt/core.h>

#include "fft/cpu/methods/direct_line.hpp"
#include "fft/cpu/plan/planner.hpp"
#include "fft/cpu/short_line.hpp"

namespace argand::fft::cpu {
namespace {

/// What is left of the passes' cost once their addresses are constant and their unit twiddles gone.
constexpr double codelet_share = 0.9;

/// Cycles for each vector to transpose two squares side by side.
constexpr double twin_transposition_cost = 1.5;

double codelet_cost(const PassSet& set, const Codelet& codelet, bool is_batched) {
  if (codelet.radices[1] == 0) return codelet.length * set.opening(codelet.length) * set.vectors(1);
  const Index lanes = set.lanes() / codelet.abreast;
  const auto [first, second, third] = codelet.radices;
  if (third != 0) {
    return set.vectors(codelet.length) * codelet_share *
           (set.transposing(first) + set.opening(second) + set.twiddled(third) + interleaving_cost);
  }
  const double transposing =
      codelet.abreast == 1 ? set.transposing(first) : set.twiddled(first) + twin_transposition_cost;
  const double passes = static_cast<double>(divide_up(second, lanes) * first) * transposing +
                        static_cast<double>(divide_up(first, lanes) * second) * set.opening(second);
  return passes * codelet_share / (is_batched ? codelet.abreast : 1);
}

/// The parameter is the codelet's place in its list.
void offer_codelet_line(Planner& planner, const Request& request, Candidates& candidates) {
  if (request.kind != Kind::complex) return;
  for (PassSet& set : planner.pass_sets()) {
    for (const Codelet& codelet : set.codelets()) {
      if (codelet.length == 0) break;
      if (codelet.length != request.length) continue;
      candidates.push_back({.cost = codelet_cost(set, codelet, request.is_batched),
                            .set = &set,
                            .parameter = &codelet - set.codelets().data()});
    }
  }
}

/// The table of a codelet of two passes, whose lines have `share` of a packet's `lanes`.
template <class Complex>
AlignedArray<Complex> doubled(const AlignedArray<Complex>& twiddles, Index share, Index lanes) {
  AlignedArray<Complex> table(twiddles.size() / share * 2 * lanes);
  for (Index i = 0; i < table.size(); ++i) {
    const Complex twiddle = twiddles[i / (2 * lanes) * share + i % share];
    const auto part = i / lanes % 2 == 0 ? twiddle.real() : twiddle.imag();
    table[i] = {part, part};
  }
  return table;
}

template <class Real>
Transforms build_codelet_line(Planner& /*planner*/, const Request& /*request*/, const Candidate& candidate) {
  const Passes<Real>& passes = candidate.set->passes<Real>();
  const Codelet& codelet = candidate.set->codelets()[candidate.parameter];
  const Radices radices(codelet.radices, std::find(codelet.radices, std::end(codelet.radices), 0));
  const int lanes = passes.lanes / codelet.abreast;
  std::array<AlignedArray<std::complex<Real>>, 2> twiddles;
  if (radices.size() > 1)
    twiddles =
        transposing_twiddles(lanes, Roots<Real>(codelet.length), radices[0], codelet.length / radices[0]);
  if (radices.size() == 2) {
    for (auto& table : twiddles) table = doubled(table, lanes, passes.lanes);
  } else if (radices.size() == 3) {
    to_inner_layout(passes, twiddles[0].data(), twiddles[0].size());
    twiddles[1] = {};
  }
  return {std::make_unique<ShortLine<Real>>(
      codelet, std::move(twiddles),
      fmt::format("radices {} in one kernel{} ({})", describe_product(radices),
                  codelet.abreast > 1 ? ", 2 abreast" : "", passes.name))};
}

}  // namespace

extern const Method codelet_line_method{Scope::line, offer_codelet_line, build_codelet_line<float>,
                                        build_codelet_line<double>};

}  // namespace argand::fft::cpu
