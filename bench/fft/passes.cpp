// Times each pass of the CPU's kernels within the first-level cache, and prints the tables of
// `fft/cpu/plan/profile.cpp` as they would be for this processor.
#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

#include "base/memory.hpp"
#include "fft/cpu/kernels.hpp"

namespace argand::fft::cpu {
namespace {

using Complex = std::complex<float>;

/// The data, a second array and the twiddles all fit the cache together.
constexpr Index points = 1024;

double least_seconds(const std::function<void()>& call) {
  constexpr int repeats = 20;
  double least = 1;
  for (int turn = 0; turn < 200; ++turn) {
    const auto start = std::chrono::steady_clock::now();
    for (int repeat = 0; repeat < repeats; ++repeat) call();
    least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return least / repeats;
}

/// Each multiplication waits three cycles for the one before.
double cycle_seconds() {
  constexpr int count = 1000;
  return least_seconds([] {
           std::uint64_t value = 3;
           for (int i = 0; i < count; ++i) {
             value *= value;
             asm volatile("" : "+r"(value));
           }
         }) /
         (3 * count);
}

void print_table(const Passes<float>& passes) {
  AlignedArray<Complex> memory(8 * points);
  std::fill_n(memory.data(), memory.size(), 0);
  Complex* const rows = memory.data();
  const Complex* const input = rows + 2 * points + 40;
  const Complex* const twiddles = rows + 4 * points;
  const double cycle = cycle_seconds();

  // `call(radix, count)` does so many butterflies on whole packets.
  const auto print_row = [&](const char* name, int least_radix, const std::function<void(int, Index)>& call) {
    fmt::print("{:>12}", name);
    for (int radix = 2; radix <= max_butterfly_radix; ++radix) {
      const Index count =
          (points / radix / passes.lanes / 2 - 1) | 1;  // Odd, so that legs share no cache set.
      const auto vectors = static_cast<double>(2 * count * radix * (passes.is_split ? 2 : 1));
      const auto both = [&] { call(radix, 2 * count); };
      fmt::print("{:5.1f}", radix < least_radix ? 0 : least_seconds(both) / cycle / vectors);
    }
    fmt::print("\n");
  };
  const Index width = 2 * Index{passes.lanes};
  fmt::print("{}: cycles for each vector, with the radices 2 to {}\n", passes.name, max_butterfly_radix);
  print_row("opening", 2, [&](int radix, Index count) {
    passes.opening[radix]({rows, width, 1, 1, count / 2, nullptr, {}, nullptr}, 1);
  });
  print_row("twiddled", 2, [&](int radix, Index count) {
    passes.middle[radix]({rows, width, count / 2, count / 2, 1, twiddles, {}, nullptr});
  });
  std::vector<std::uint32_t> orders[max_butterfly_radix + 1];
  for (int radix = 2; radix <= max_butterfly_radix; ++radix) {
    for (Index row = 0; row < points; ++row)
      orders[radix].push_back(
          static_cast<std::uint32_t>(row * round_up(radix, passes.lanes) * sizeof(Complex)));
  }
  print_row("transposing", passes.lanes, [&](int radix, Index count) {
    const Index length = count * passes.lanes;
    passes.transposing[radix](
        {input, length, rows, orders[radix].data(), 0, length, false, twiddles, nullptr});
  });
}

}  // namespace
}  // namespace argand::fft::cpu

int main() {
  const argand::fft::cpu::KernelSets<float> sets(hwy::SupportedTargets());
  for (const auto* kernels : sets.all()) argand::fft::cpu::print_table(kernels->passes);
  if (sets.split() != nullptr) argand::fft::cpu::print_table(*sets.split());
}
