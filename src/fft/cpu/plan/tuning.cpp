// A profile is measured in three steps: each pass within the first-level cache, one pass on ever more data,
// and a few whole lines, which correct the estimates of the methods that differ most between processors.
#include "fft/cpu/plan/tuning.hpp"

#include <chrono>
#include <cmath>
#include <map>
#include <numeric>

#include "fft/cpu/line_kernels.hpp"
#include "fft/cpu/plan/planner.hpp"

namespace argand::fft::cpu {

extern const Method split_line_method;
extern const Method staged_line_method;

namespace {

/// The data of a pass. It fits the first-level cache beside a second array and the twiddles.
constexpr Index pass_bytes = 8 << 10;

/// The two radices from which the line through the costs of looped butterflies is drawn.
constexpr int looped_radices[]{19, 61};

/// A call to time. Its cycles, divided by `units`, go to `entry`; several probes of one entry are averaged.
struct Probe {
  double* entry;
  double units;
  std::function<void()> call;
  int repeats = 16;
};

/// The unit of costs: a "cycle" is the time of four independent additions. Unlike the clock's, it grows as
/// the kernels' times do when another thread shares the core.
constexpr int reference_cycles = 3000;
void run_reference() {
  std::uint64_t sums[8]{};
  for (int cycle = 0; cycle < reference_cycles; cycle += 8) {
    ARGAND_UNROLL for (int i = 0; i < 32; ++i) asm volatile("" : "+r"(sums[i % 8] += cycle));
  }
}

/// The mean of the middle half. A core whose other thread is busy at times has two speeds, and a median would
/// leap between them.
double middle_mean(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  const auto quarter = static_cast<std::ptrdiff_t>(values.size() / 4);
  return std::accumulate(values.begin() + quarter, values.end() - quarter, 0.0) /
         static_cast<double>(std::ssize(values) - 2 * quarter);
}

/// The probes take short turns, so that a machine whose speed drifts treats all alike.
void measure(std::vector<Probe> probes, double seconds, const std::function<void(double)>& progress) {
  using Clock = std::chrono::steady_clock;
  const auto since = [](Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
  };
  probes.push_back({nullptr, reference_cycles, run_reference});
  std::vector<std::vector<double>> times(probes.size());
  const Clock::time_point start = Clock::now();
  do {
    for (std::size_t i = 0; i < probes.size(); ++i) {
      probes[i].call();
      const Clock::time_point turn = Clock::now();
      for (int repeat = 0; repeat < probes[i].repeats; ++repeat) probes[i].call();
      times[i].push_back(since(turn) / probes[i].repeats / probes[i].units);
    }
    progress(since(start) < seconds ? since(start) / seconds : 1);
  } while (since(start) < seconds);

  const double cycle = middle_mean(times.back());
  std::map<double*, int> counts;
  for (std::size_t i = 0; i + 1 < probes.size(); ++i) {
    double& entry = *probes[i].entry;
    const int count = ++counts[&entry];
    entry += (middle_mean(times[i]) / cycle - entry) / count;
  }
}

/// Zeros, which stay zeros, cut into arrays that share no cache sets.
class Arena {
 public:
  explicit Arena(Index data_bytes) : bytes_(data_bytes + 32 * pass_bytes) {
    std::fill_n(bytes_.data(), bytes_.size(), std::byte{});
  }

  template <class Real>
  std::complex<Real>* part(int number) {
    return reinterpret_cast<std::complex<Real>*>(bytes_.data() +
                                                 number * (4 * pass_bytes + 5 * cache_line_bytes));
  }

 private:
  AlignedArray<std::byte> bytes_;
};

/// How many butterflies of this radix fill `pass_bytes`. It is odd, so that legs share no cache set.
Index butterflies_in_pass(Index radix, Index bytes_of_leg) {
  return std::max<Index>(pass_bytes * 7 / 8 / radix / bytes_of_leg, 1) | 1;
}

/// Passes that transpose are timed in one precision, since an average would favour the radices that only f64
/// has. In the narrowest vectors, f64 does not transpose at all.
template <class Real>
bool speaks_for_both(Index vector_bytes) {
  return (vector_bytes > 16) == std::is_same_v<Real, double>;
}

std::vector<std::uint32_t> rows_apart(Index count, Index bytes) {
  std::vector<std::uint32_t> order;
  for (Index row = 0; row < count; ++row) order.push_back(static_cast<std::uint32_t>(row * bytes));
  return order;
}

template <class Real>
void add_probes(const Passes<Real>& passes, Profile& profile, Arena& arena, std::vector<Probe>& probes) {
  if (passes.middle[0] == nullptr) return;
  PassCosts& costs =
      profile.costs(passes.is_split ? Layout::split : Layout::interleaved, passes.vector_bytes);
  constexpr Index bytes = sizeof(std::complex<Real>);
  const Index width = 2 * passes.lanes;
  const auto add = [&](double& entry, int radix, bool opens) {
    const Index count = butterflies_in_pass(radix, width * bytes);
    const InnerPass<Real> pass{arena.part<Real>(0),
                               width,
                               width,
                               opens ? 1 : count,
                               opens ? 1 : count,
                               opens ? count : 1,
                               arena.part<Real>(1),
                               {radix, arena.part<Real>(2), arena.part<Real>(3)},
                               nullptr,
                               0,
                               0};
    const int kernel = radix > max_butterfly_radix ? 0 : radix;
    probes.push_back({&entry, static_cast<double>(2 * count * radix * (passes.is_split ? 2 : 1)),
                      [=, &passes] { opens ? passes.opening[kernel](pass) : passes.middle[kernel](pass); }});
  };
  for (int radix = 2; radix <= max_butterfly_radix; ++radix) {
    add(costs.opening[radix], radix, true);
    add(costs.twiddled[radix], radix, false);
    if (passes.transposing[radix] == nullptr || !speaks_for_both<Real>(passes.vector_bytes)) continue;
    const Index count = butterflies_in_pass(radix, passes.lanes * bytes);
    const Index length = count * passes.lanes;
    probes.push_back(
        {&costs.transposing[radix], static_cast<double>(count * radix * (passes.is_split ? 2 : 1)),
         [=, &passes, &arena, order = rows_apart(length, round_up(radix, passes.lanes) * bytes)] {
           passes.transposing[radix]({arena.part<Real>(2), length, arena.part<Real>(0), order.data(), 0,
                                      length, false, 1, arena.part<Real>(1), nullptr, 0});
         }});
  }
  for (int i = 0; i < 2; ++i) add(costs.loop[i], looped_radices[i], false);
}

template <class Real>
void add_probes(const LineKernels<Real>& kernels, Profile& profile, Arena& arena,
                std::vector<Probe>& probes) {
  const Index packet_bytes = kernels.lanes * Index{sizeof(std::complex<Real>)};
  PassCosts& costs = profile.costs(Layout::line, packet_bytes / 2);
  auto* const rows = arena.part<Real>(0);
  for (int radix = 2; radix <= max_butterfly_radix; ++radix) {
    const Index count = butterflies_in_pass(radix, packet_bytes);
    const auto vectors = static_cast<double>(2 * count * radix);
    if (const JoiningKernel kernel = kernels.joining[0][0][radix]) {
      const JoiningPass pass{count * packet_bytes, 1, 0, count, arena.part<Real>(1), 1, nullptr, 0};
      probes.push_back({&costs.twiddled[radix], vectors, [=] { kernel(pass, rows, rows, nullptr); }});
    }
    if (const auto kernel = kernels.entering[radix];
        kernel != nullptr && speaks_for_both<Real>(packet_bytes / 2)) {
      const Index columns = count * kernels.lanes;
      probes.push_back({&costs.transposing[radix], vectors,
                        [=, &arena, order = rows_apart(columns, radix * packet_bytes / kernels.lanes)] {
                          kernel({columns, columns, order.data(), 1, 0}, arena.part<Real>(2), rows);
                        }});
    }
  }
}

template <class Real>
void add_probes(const KernelSets<Real>& sets, Profile& profile, Arena& arena, std::vector<Probe>& probes) {
  for (const Kernels<Real>* set : sets.all()) add_probes(set->passes, profile, arena, probes);
  if (sets.split() != nullptr) add_probes(*sets.split(), profile, arena, probes);
  if (sets.lines() != nullptr) add_probes(*sets.lines(), profile, arena, probes);
}

void measure_passes(Profile& profile, std::int64_t targets, double seconds,
                    const std::function<void(double)>& progress) {
  Arena arena(0);
  Profile measured{};
  std::vector<Probe> probes;
  add_probes(KernelSets<float>(targets), measured, arena, probes);
  add_probes(KernelSets<double>(targets), measured, arena, probes);
  measure(std::move(probes), seconds, progress);
  for (auto& layout : measured.passes) {
    for (PassCosts& costs : layout) {
      const double slope =
          std::max(costs.loop[1] - costs.loop[0], 0.0) / (looped_radices[1] - looped_radices[0]);
      costs.loop = {std::max(costs.loop[0] - slope * looped_radices[0], 0.0), slope};
    }
  }
  read_rows(rows_of(measured), profile);
}

void measure_trips(Profile& profile, std::int64_t targets, double seconds,
                   const std::function<void(double)>& progress) {
  constexpr int radix = 8;
  const Passes<float>& passes = KernelSets<float>(targets).widest().passes;
  const Caches& caches = profile.caches;
  const Index sizes[]{2 * pass_bytes, caches.second_level_bytes / 2, caches.last_level_bytes,
                      8 * caches.stream_bytes};
  Arena arena(sizes[3]);
  double cycles[4]{};
  std::vector<Probe> probes;
  for (int level = 0; level < 4; ++level) {
    // Outside the first level the legs are a power of two apart, as those of the commonest lengths are.
    const Index lines =
        static_cast<Index>(std::bit_floor<std::uint64_t>(sizes[level])) / radix / cache_line_bytes -
        (level == 0 ? 3 : 0);
    const Index width = lines * cache_line_bytes / Index{sizeof(std::complex<float>)};
    const InnerPass<float> pass{arena.part<float>(1), width, width,   1, 1, 1,
                                arena.part<float>(0), {},    nullptr, 0, 0};
    probes.push_back({&cycles[level], static_cast<double>(radix * lines),
                      [=, &passes] { passes.middle[radix](pass); }, level < 3 ? 4 : 1});
  }
  measure(std::move(probes), seconds, progress);
  for (int level = 0; level < 3; ++level) profile.trips[level] = std::max(cycles[level + 1] - cycles[0], 0.0);
}

/// Corrects each precision's factor until the method's estimates stand to its best rival's as their times do.
void measure_factor(Profile& profile, std::int64_t targets, const Method& method,
                    std::array<double, 2>& factors, std::initializer_list<Index> sizes_in_bytes,
                    double seconds) {
  for (const Precision precision : {Precision::f32, Precision::f64}) {
    double logarithms = 0;
    int count = 0;
    for (const Index bytes : sizes_in_bytes) {
      Planner planner(precision, targets, profile);
      const Request request{Kind::complex, Norm::backward, bytes / planner.complex_bytes()};
      Candidates rivals{{HUGE_VAL}, {HUGE_VAL}};
      for (const Candidate& candidate : planner.candidates(request)) {
        Candidate& best = rivals[candidate.method == &method ? 0 : 1];
        if (candidate.cost < best.cost) best = candidate;
      }
      if (rivals[0].method == nullptr || rivals[1].method == nullptr) continue;
      const std::vector<double> times =
          planner.race(request, rivals, seconds / 4 / static_cast<double>(sizes_in_bytes.size()));
      logarithms += std::log(times[0] / times[1] / (rivals[0].cost / rivals[1].cost));
      ++count;
    }
    if (count > 0) factors.at(static_cast<std::size_t>(precision)) *= std::exp(logarithms / count);
  }
}

}  // namespace

Profile measure_profile(const Profile& start, std::int64_t targets, double seconds,
                        const std::function<void(double)>& progress) {
  Profile profile = start;
  const auto between = [&](double first, double last) {
    return [=, &progress](double share) { progress(first + share * (last - first)); };
  };
  measure_passes(profile, targets, 0.5 * seconds, between(0, 0.5));
  measure_trips(profile, targets, 0.1 * seconds, between(0.5, 0.6));
  measure_factor(profile, targets, split_line_method, profile.splitting,
                 {8 << 10, 15 << 10, 32 << 10, 120 << 10, 256 << 10}, 0.15 * seconds);
  progress(0.75);
  const auto large = static_cast<Index>(std::bit_floor<std::uint64_t>(profile.caches.stream_bytes));
  measure_factor(profile, targets, staged_line_method, profile.staging, {large / 2, 2 * large},
                 0.25 * seconds);
  progress(1);
  return profile;
}

}  // namespace argand::fft::cpu
