#include "fft/cpu/plan/cost_model.hpp"

#include <cmath>
#include <limits>

#include "fft/cpu/plan/tuning.hpp"

namespace argand::fft::cpu {
namespace {

constexpr double impossible = std::numeric_limits<double>::infinity();

// The first two tables are timings of single passes in the first-level cache of a Zen 3 core with AVX2. The
// third is the first without the cost of the spills that 32 registers avoid, which is an estimate.
// clang-format off
//                                 radix  0  1    2    3    4    5    6    7    8    9    10   11   12   13   14   15   16
constexpr CostModel::PassCosts interleaved{{0, 1, 1.4, 1.4, 1.3, 1.7, 1.4, 2.0, 1.7, 2.4, 2.2, 3.2, 2.0, 4.1, 3.4, 3.0, 3.2},
                                           {0, 1, 1.8, 2.2, 2.3, 2.8, 2.8, 3.4, 3.2, 3.7, 3.7, 4.2, 3.9, 5.3, 4.7, 4.3, 4.5},
                                           {0, 0, 3.0, 3.6, 3.5, 4.6, 3.9, 5.0, 4.2, 6.0, 4.6, 6.5, 4.6, 7.8, 5.1, 5.2, 5.7}};
constexpr CostModel::PassCosts split{      {0, 1, 1.1, 1.2, 1.1, 2.1, 1.3, 2.7, 1.6, 3.3, 2.7, 4.4, 2.0, 5.1, 3.4, 3.1, 2.8},
                                           {0, 1, 1.4, 1.7, 1.6, 2.3, 2.2, 3.1, 2.3, 4.2, 3.2, 5.3, 2.7, 6.1, 4.3, 3.7, 3.5},
                                           {0, 0, 0,   0,   3.3, 5.0, 4.2, 5.2, 4.2, 7.5, 5.7, 7.7, 4.7, 7.9, 5.8, 5.5, 5.3}};
constexpr CostModel::PassCosts roomy{      {0, 1, 1.4, 1.4, 1.3, 1.7, 1.4, 2.0, 1.7, 2.4, 2.1, 2.9, 1.9, 3.4, 2.5, 2.4, 2.2},
                                           {0, 1, 1.8, 2.2, 2.3, 2.8, 2.7, 3.3, 3.1, 3.7, 3.5, 4.2, 3.4, 4.7, 3.9, 3.9, 3.7},
                                           {0, 0, 3.0, 3.6, 3.5, 4.6, 3.9, 4.8, 4.2, 6.0, 4.8, 6.2, 4.6, 6.5, 5.1, 5.0, 4.8}};
// clang-format on

/// Interleaving again, after split passes.
constexpr double joining_cost = 0.5;

/// What gathering costs over an opening pass in place.
constexpr double gathering_cost = 0.6;

/// Two multiplications and a transposition.
constexpr double four_step_middle_cost = 4.5;

/// Working in padded rows, and copying out of them.
constexpr double unpadding_cost = 0.3;

/// Setting up a pass and calling it.
constexpr double call_cost = 30;

/// What each row of a line of `bytes` pays for loops and twiddles, or for its trips to an outer cache.
constexpr double row_cost(double bytes, int passes) {
  return bytes > 1 << 20 ? 200 : bytes > tuning::block_bytes ? 90 : 20 * passes;
}

}  // namespace

const CostModel::PassCosts& CostModel::costs_for(bool is_split, int registers) {
  return is_split ? split : registers >= 32 ? roomy : interleaved;
}

double CostModel::twiddled(int radix) const {
  return radix <= max_butterfly_radix ? costs_->twiddled[radix] : 3.5 + (is_split_ ? 0.3 : 0.36) * radix;
}

double CostModel::opening(int radix) const {
  return radix <= max_butterfly_radix ? costs_->opening[radix] : twiddled(radix) - 1;
}

double CostModel::packets(Index count) const {
  return static_cast<double>(divide_up(count, lanes_)) * per_packet_;
}

CostModel::Series CostModel::twiddled_series(Index length) {
  if (length == 1) return {0, 0, 1};
  if (const auto found = known_.find(length); found != known_.end()) return found->second;
  Series best{impossible, 0, 0};
  for (int radix = 2; radix <= max_butterfly_radix || (best.count == 0 && radix <= max_loop_radix); ++radix) {
    if (length % radix != 0) continue;
    const Series rest = twiddled_series(length / radix);
    if (rest.cost + twiddled(radix) < best.cost) best = {rest.cost + twiddled(radix), rest.count + 1, radix};
  }
  return known_[length] = best;
}

CostModel::Series CostModel::series(Index length) {
  Series best{impossible, 0, 0};
  const int largest = static_cast<int>(std::min<Index>(is_split_ ? length / 2 : length, max_loop_radix));
  for (int radix = length == 1 ? 1 : 2; radix <= largest && (radix <= max_butterfly_radix || best.count == 0);
       ++radix) {
    if (length % radix != 0) continue;
    const Series rest = twiddled_series(length / radix);
    if (rest.cost + opening(radix) < best.cost) best = {rest.cost + opening(radix), rest.count + 1, radix};
  }
  if (is_split_) best.cost += joining_cost;
  return best;
}

/// Large radices come early, where their legs are close enough not to compete for cache sets.
Radices CostModel::column_radices(Index length) {
  Radices radices{series(length).first_radix};
  while ((length /= radices.back()) > 1) radices.push_back(twiddled_series(length).first_radix);
  std::sort(radices.begin() + 1, radices.end(), std::greater());
  return radices;
}

double CostModel::columns(Index length, Index width) {
  const Series best = series(length);
  return packets(width) * static_cast<double>(length) * (best.cost + gathering_cost) + best.count * call_cost;
}

double CostModel::direct(int first_radix, Index rest) {
  const Series later = series(rest);
  const double padding = static_cast<double>(round_up(first_radix, lanes_) - first_radix);
  const double first_pass = first_radix * costs_->transposing[first_radix] + (lanes_ > 4 ? padding : 0);

  const double row_bytes = static_cast<double>(first_radix * element_bytes_);
  const double bytes = row_bytes * static_cast<double>(rest);
  const double narrowness = row_cost(bytes, later.count) / row_bytes;
  const double detour = narrowness + (padding > 0 ? unpadding_cost : 0);
  return packets(rest) * first_pass +
         packets(first_radix) * static_cast<double>(rest) * (later.cost + detour) +
         (1 + later.count) * call_cost;
}

double CostModel::four_step(Index height, Index width) {
  const double middle =
      packets(width) * static_cast<double>(round_up(height, lanes_)) * four_step_middle_cost;
  return columns(height, width) + middle + 6 * call_cost + columns(width, height);
}

double CostModel::butterfly(int radix) const { return radix * opening(radix) * per_packet_ + 2 * call_cost; }

double CostModel::codelet(const Codelet& codelet) const {
  if (codelet.radices[1] == 0) return codelet.length * opening(codelet.length) * per_packet_;
  double passes =
      costs_->transposing[codelet.radices[0]] + opening(codelet.radices[1]) + (is_split_ ? joining_cost : 0);
  for (int i = 2; i < Codelet::max_passes && codelet.radices[i] != 0; ++i)
    passes += twiddled(codelet.radices[i]);
  return packets(codelet.length) * passes * 0.9;  // Constant addresses and unit twiddles save a tenth.
}

double CostModel::by_definition(Index length) const {
  const Index half = length / 2;
  return packets(half) * (2.0 * static_cast<double>(half) + 12) + 1.5 * call_cost;
}

double CostModel::rader(Index length) const {
  return 2.0 * static_cast<double>(length) + 2 * packets(length) + 4 * call_cost;
}

double CostModel::bluestein(Index length, Index inner_length) const {
  return 2.2 * packets(2 * length + inner_length) + 6 * call_cost;
}

}  // namespace argand::fft::cpu
