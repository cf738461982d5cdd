#include "verify/sweep.hpp"

#include <numeric>

#include "base/thread_pool.hpp"

namespace argand::verify {

Verdict sweep(int bits, const std::function<Verdict(const Words&)>& judge, int threads,
              const std::function<void(double)>& progress) {
  // The patterns of one step fit the smallest textures in use.
  constexpr Index step = 1 << 20;
  const Index steps = (Index{1} << bits) / step;
  Verdict total;
  for (Index first = 0; first < steps; first += threads) {
    std::vector<Verdict> verdicts(std::min<Index>(threads, steps - first));
    parallel_for(std::ssize(verdicts), threads, [&](Index i, int) {
      Words patterns(step);
      std::iota(patterns.begin(), patterns.end(), static_cast<std::uint32_t>((first + i) * step));
      verdicts[i] = judge(patterns);
    });
    for (const Verdict& verdict : verdicts) total.add(verdict);
    progress(static_cast<double>(first + std::ssize(verdicts)) / static_cast<double>(steps));
  }
  return total;
}

}  // namespace argand::verify
