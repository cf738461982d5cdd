// Times the real-time convolver by turns with zita-convolver: a response of 3 s at 48 kHz, in blocks of 64
// frames. zita works on several threads, so both are measured in the CPU time of the process.
#include "argand/realtime.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <zita-convolver.h>

#include <chrono>
#include <ctime>
#include <numeric>
#include <random>
#include <thread>

namespace {

using argand::View;
using Clock = std::chrono::steady_clock;
using Samples = std::vector<float>;

constexpr int rate = 48'000;
constexpr int block = 64;
constexpr int taps = 3 * rate;
constexpr int frames = 20 * rate;
constexpr int rounds = 5;

Samples noise(int count) {
  std::mt19937 random(count);
  Samples values(count);
  for (float& value : values) value = std::uniform_real_distribution<float>(-1, 1)(random);
  return values;
}

double cpu_seconds_of(const auto& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// It waits for its threads in each call, so that none of its results is late.
double run_zita(Samples response, int longest_partition, const Samples& signal, Samples& result) {
  Convproc zita;
  zita.set_options(Convproc::OPT_FFTW_MEASURE | Convproc::OPT_VECTOR_MODE);
  if (zita.configure(1, 1, taps, block, block, longest_partition, 0) != 0 ||
      zita.impdata_create(0, 0, 1, response.data(), 0, taps) != 0 ||
      zita.start_process(0, SCHED_OTHER) != 0) {
    throw std::runtime_error("zita-convolver did not start");
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(100));  // For its threads to start.
  return cpu_seconds_of([&] {
    for (int first = 0; first < frames; first += block) {
      std::copy_n(&signal[first], block, zita.inpdata(0));
      zita.process(true);
      std::copy_n(zita.outdata(0), block, &result[first]);
    }
  });
}

/// `around(call)` makes each call.
double run_argand(const Samples& response, const Samples& signal, Samples& result, const auto& around) {
  argand::signal::Convolver<float> convolver(View(response, {taps}));
  return cpu_seconds_of([&] {
    for (int first = 0; first < frames; first += block)
      around([&] { convolver.process(View(&signal[first], {block}), View(&result[first], {block})); });
  });
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void print_calls(const Samples& response, const Samples& signal, bool is_paced) {
  Samples result(frames);
  std::vector<double> times;
  times.reserve(frames / block);
  Clock::time_point due = Clock::now();
  run_argand(response, signal, result, [&](const auto& call) {
    if (is_paced)
      std::this_thread::sleep_until(due += std::chrono::nanoseconds(1'000'000'000LL * block / rate));
    const Clock::time_point start = Clock::now();
    call();
    times.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
  });
  // The work repeats after so many calls at most. The medians of each place in that cycle leave out the
  // machine's interruptions.
  constexpr std::size_t cycle = 128;
  std::vector<std::vector<double>> places(cycle);
  for (std::size_t call = 0; call < times.size(); ++call) places[call % cycle].push_back(times[call]);
  double busiest = 0;
  for (const std::vector<double>& place : places) busiest = std::max(busiest, median_of(place));
  std::ranges::sort(times);
  const double mean = std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  const double rare = times[times.size() * 999 / 1000];
  fmt::print(
      "calls {}: mean {:.2f} µs; as multiples of it, the busiest of the cycle {:.1f}, the 99.9th percentile "
      "{:.1f}, the longest {:.0f}\n",
      is_paced ? "in real time" : "in a row", mean, busiest / mean, rare / mean, times.back() / mean);
}

}  // namespace

int main() try {
  const Samples response = noise(taps);
  const Samples signal = noise(frames);
  Samples ours(frames);
  Samples theirs(frames);
  for (const int longest_partition : {2048, 4096, 8192}) {
    std::vector<double> ratios;
    double seconds = 0;
    for (int round = 0; round < rounds; ++round) {
      seconds = run_argand(response, signal, ours, [](const auto& call) { call(); });
      ratios.push_back(seconds / run_zita(response, longest_partition, signal, theirs));
      if (!std::ranges::equal(ours, theirs, [](float a, float b) { return std::abs(a - b) < 1e-3; }))
        throw std::runtime_error("the results differ");
    }
    fmt::print("zita with partitions up to {}: argand takes {:.2f} of its CPU time, and {:.3f}% of a core\n",
               longest_partition, median_of(ratios), 100 * seconds * rate / frames);
  }
  print_calls(response, signal, false);
  print_calls(response, signal, true);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
