// Fused steps on one thread of the CPU, beside the same work without them. Each output is checked against
// f64.
#include "argand/fused.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "../common/checks.hpp"
#include "argand/signal.hpp"
#include "base/memory.hpp"
#include "base/race.hpp"

namespace argand::bench {
namespace {

using C64 = std::complex<float>;
using C128 = std::complex<double>;

constexpr double seconds_each = 0.25;
constexpr double bound = 1e-5;

/// On a cache line, as each contender would like its arrays.
template <class T>
struct Aligned : AlignedArray<T> {
  explicit Aligned(Index count) : AlignedArray<T>(count) { std::fill_n(this->data(), count, T{}); }
  [[nodiscard]] std::vector<T> values() const { return {this->data(), this->data() + this->size()}; }
};

class FusedBench {
 public:
  /// The fused plan's time over that of a bare transform of as many f32 frames.
  double spectrogram(Index frames, Index length, Index hop) {
    const fft::PlanOptions transform{{frames, length}, {1}, fft::Kind::real};
    const std::vector<double> window = signal::window("hann", length);
    const fft::FusedPlan<std::int16_t, float> fused(
        cpu_, {transform, false, {.strides = {hop, 1}, .factor = window}, {.measure = fft::Measure::power}});
    const fft::Plan<float> bare(cpu_, transform);
    Aligned<std::int16_t> samples(fused.input_shape()[0]);
    std::ranges::transform(random_values<float>(samples.size()), samples.data(),
                           [](float value) { return static_cast<std::int16_t>(value * 30'000); });
    std::vector<double> exact(frames * length);
    for (Index i = 0; i < frames * length; ++i)
      exact[i] = samples[i / length * hop + i % length] * window[i % length];
    Aligned<float> windowed(frames * length);
    std::ranges::copy(exact, windowed.data());
    Aligned<float> power(element_count(fused.output_shape()));
    Aligned<C64> spectra(power.size());
    const std::vector<double> times = race(
        std::vector<Runner>{{[&] { fused.run(samples, power); }}, {[&] { bare.forward(windowed, spectra); }}},
        seconds_each);

    std::vector<C128> expected(power.size());
    fft::Plan<double>(cpu_, transform).forward(exact, expected);
    check(spectra.values(), expected);
    for (C128& bin : expected) bin = std::norm(bin);
    check(power.values(), expected);
    fmt::print("{:>6} frames of {:>5}, hop {:>5}: {:9.1f} us, {:.2f} times the bare transform's\n", frames,
               length, hop, times[0] * 1e6, times[0] / times[1]);
    return times[0] / times[1];
  }

  /// The fused plan's speed over that of padding and then transforming.
  template <class T>
  double padded(Index rows, Index columns) {
    constexpr bool is_real = std::is_same_v<T, float>;
    const fft::PlanOptions transform{
        {2 * rows, 2 * columns}, {}, is_real ? fft::Kind::real : fft::Kind::complex};
    const fft::FusedPlan<T, C64> fused(cpu_, {transform, false, {.shape = {rows, columns}}});
    const fft::Plan<float> bare(cpu_, transform);
    Aligned<T> picture(rows * columns);
    std::ranges::copy(random_values<T>(rows * columns), picture.data());
    Aligned<T> room(4 * rows * columns);
    Aligned<C64> ours(element_count(fused.output_shape()));
    Aligned<C64> theirs(ours.size());
    const auto in_two_steps = [&] {
      for (Index row = 0; row < rows; ++row)
        std::fill_n(std::copy_n(&picture[row * columns], columns, &room[2 * row * columns]), columns, T{});
      std::fill_n(&room[2 * rows * columns], 2 * rows * columns, T{});
      bare.forward(room, theirs);
    };
    const std::vector<double> times =
        race(std::vector<Runner>{{[&] { fused.run(picture, ours); }}, {in_two_steps}}, seconds_each);

    std::vector<C128> expected(ours.size());
    using Wide = std::conditional_t<is_real, double, C128>;
    fft::Plan<double>(cpu_, transform)
        .forward(std::vector<Wide>(room.data(), room.data() + room.size()), expected);
    check(ours.values(), expected);
    check(theirs.values(), expected);
    fmt::print("{:>7} {:>4} x {:>4}, padded to twice: {:9.1f} us, {:.2f} times as fast as in two steps\n",
               is_real ? "real" : "complex", rows, columns, times[0] * 1e6, times[1] / times[0]);
    return times[1] / times[0];
  }

  bool is_sound = true;

 private:
  template <class T>
  void check(const std::vector<T>& result, const std::vector<C128>& expected) {
    if (relative_error(result, expected) <= bound) return;
    fmt::print("WRONG: the error is {:.1e}\n", relative_error(result, expected));
    is_sound = false;
  }

  Device cpu_ = Device::open("cpu", {.threads = 1});
};

void summarize(const char* what, const std::vector<double>& ratios) {
  double sum = 0;
  for (const double ratio : ratios) sum += std::log(ratio);
  fmt::print("{}: geometric mean {:.2f}, from {:.2f} to {:.2f}\n\n", what,
             std::exp(sum / static_cast<double>(ratios.size())), std::ranges::min(ratios),
             std::ranges::max(ratios));
}

bool run_fused() {
  FusedBench bench;
  std::vector<double> ratios;
  for (const Index points : {1 << 16, 1 << 23}) {
    for (const Index length : {64, 256, 400, 512, 1024, 2048, 4096, 16'384})
      ratios.push_back(bench.spectrogram(points / length, length, length / 4));
  }
  summarize("Time of int16 frames, window, real transform and power (target 1.2 or less)", ratios);
  ratios.clear();
  for (const auto& [rows, columns] : {std::pair(32, 32),
                                      {64, 64},
                                      {100, 150},
                                      {128, 128},
                                      {256, 256},
                                      {512, 512},
                                      {540, 960},
                                      {1024, 1024},
                                      {2048, 2048}}) {
    ratios.push_back(bench.padded<C64>(rows, columns));
    ratios.push_back(bench.padded<float>(rows, columns));
  }
  summarize("Speed of a padded plane (target 1.25 or more)", ratios);
  return bench.is_sound;
}

}  // namespace
}  // namespace argand::bench

int main() {
  try {
    return argand::bench::run_fused() ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
