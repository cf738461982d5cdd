#include "fft/cpu/plan/pass_set.hpp"

#include <limits>

namespace argand::fft::cpu {
namespace {

constexpr PassSet::Series no_series{std::numeric_limits<double>::infinity(), 0, 0};

}  // namespace

double PassSet::twiddled(int radix) const {
  return radix <= max_butterfly_radix ? costs_->twiddled[radix] : costs_->loop[0] + costs_->loop[1] * radix;
}

double PassSet::opening(int radix) const {
  if (radix == 1) return 1;
  return radix <= max_butterfly_radix ? costs_->opening[radix] : twiddled(radix) - 1;
}

PassSet::Series PassSet::twiddled_series(Index length) {
  if (length == 1) return {0, 0, 1};
  if (const auto found = known_.find(length); found != known_.end()) return found->second;
  Series best = no_series;
  for (int radix = 2; radix <= max_butterfly_radix || (best.count == 0 && radix <= max_loop_radix); ++radix) {
    if (length % radix != 0) continue;
    const Series rest = twiddled_series(length / radix);
    if (rest.cost + twiddled(radix) < best.cost) best = {rest.cost + twiddled(radix), rest.count + 1, radix};
  }
  return known_[length] = best;
}

PassSet::Series PassSet::cheapest_series(Index length) {
  if (only_gathers_) return no_series;
  Series best = no_series;
  const int largest = static_cast<int>(std::min<Index>(is_split_ ? length / 2 : length, max_loop_radix));
  for (int radix = length == 1 ? 1 : 2; radix <= largest && (radix <= max_butterfly_radix || best.count == 0);
       ++radix) {
    if (length % radix != 0) continue;
    const Series rest = twiddled_series(length / radix);
    if (rest.cost + opening(radix) < best.cost) best = {rest.cost + opening(radix), rest.count + 1, radix};
  }
  if (is_split_) best.cost += interleaving_cost;
  return best;
}

/// Large radices come early, where their legs are close enough not to compete for cache sets.
Radices PassSet::cheapest_radices(Index length) {
  Radices radices{cheapest_series(length).first_radix};
  for (Index rest = length / radices[0]; rest > 1;) {
    const int radix = twiddled_series(rest).first_radix;
    radices.insert(std::upper_bound(radices.begin() + 1, radices.end(), radix, std::greater()), radix);
    rest /= radix;
  }
  return radices;
}

}  // namespace argand::fft::cpu
