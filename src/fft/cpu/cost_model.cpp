#include "fft/cpu/cost_model.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "fft/cpu/tuning.hpp"

namespace argand::fft::cpu {
namespace {

using RadixCosts = std::array<double, max_butterfly_radix + 1>;

constexpr RadixCosts with_16_registers{0,   1,   1.6, 1.7, 1.65, 2.0, 2.1, 2.5, 2.2,
                                       2.9, 2.6, 3.6, 2.7, 4.0,  3.2, 3.4, 3.1};
constexpr RadixCosts with_32_registers = with_16_registers;
constexpr double twiddle_cost = 0.6;
constexpr double transposition_cost = 1.0;
constexpr double call_cost = 25;

double packets(Index count, int lanes) { return static_cast<double>(divide_up(count, lanes)); }

}  // namespace

double CostModel::pass(int radix) const {
  if (radix > max_butterfly_radix) return 3.5 + 0.34 * radix;
  return (machine_.registers >= 32 ? with_32_registers : with_16_registers)[radix];
}

CostModel::Passes CostModel::passes(Index length) {
  if (length == 1) return {0, 0, 1};
  if (const auto found = known_.find(length); found != known_.end()) return found->second;
  Passes best{std::numeric_limits<double>::infinity(), 0, 0};
  for (int radix = 2; radix <= max_butterfly_radix || (best.radix == 0 && radix <= max_loop_radix); ++radix) {
    if (length % radix != 0) continue;
    const Passes rest = passes(length / radix);
    if (rest.cost + pass(radix) < best.cost) best = {rest.cost + pass(radix), rest.count + 1, radix};
  }
  return known_[length] = best;
}

Radices CostModel::column_radices(Index length) {
  Radices radices;
  do {
    radices.push_back(passes(length).radix);
  } while ((length /= radices.back()) > 1);
  std::sort(radices.begin(), radices.end(), std::greater());
  return radices;
}

double CostModel::columns(Index length, Index width) {
  const Passes best = passes(length);
  return packets(width, machine_.lanes) * static_cast<double>(length) * (best.cost - twiddle_cost) *
             machine_.slowness +
         best.count * call_cost;
}

double CostModel::direct(int first_radix, Index rest) {
  const double first_pass = first_radix * pass(first_radix) +
                            static_cast<double>(round_up(first_radix, machine_.lanes)) * transposition_cost;
  // Narrow rows pay for each butterfly's loop and twiddles more often.
  const double narrowness = 1 + 0.15 / packets(first_radix, machine_.lanes);
  return packets(rest, machine_.lanes) * first_pass * machine_.slowness + call_cost +
         columns(rest, first_radix) * narrowness;
}

double CostModel::four_step(Index height, Index width) {
  const double middle =
      packets(width, machine_.lanes) * static_cast<double>(round_up(height, machine_.lanes)) * 4.0;
  return columns(height, width) + middle * machine_.slowness + 4 * call_cost + columns(width, height);
}

double CostModel::butterfly(int radix) const {
  return radix * pass(radix) * machine_.slowness + 1.5 * call_cost;
}

double CostModel::codelet(Index length) const {
  return packets(length, machine_.lanes) * std::log2(length) * 0.6 * machine_.slowness + call_cost / 2;
}

double CostModel::by_definition(Index length) const {
  const Index half = length / 2;
  return packets(half, machine_.lanes) * (2.0 * static_cast<double>(half) + 12) * machine_.slowness +
         1.5 * call_cost;
}

double CostModel::rader(Index length) const {
  return 2.5 * static_cast<double>(length) + 2 * packets(length, machine_.lanes) + 3 * call_cost;
}

double CostModel::bluestein(Index length, Index inner_length) const {
  return 2 * packets(2 * length + inner_length, machine_.lanes) * machine_.slowness + 5 * call_cost;
}

}  // namespace argand::fft::cpu
