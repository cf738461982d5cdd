#include "argand/realtime.hpp"

#include <atomic>
#include <numbers>
#include <random>
#include <thread>

#include "base/integer.hpp"
#include "support/errors.hpp"

namespace argand::signal {
namespace {

template <class Real>
std::vector<Real> random_samples(Index count, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<Real> values(count);
  for (Real& value : values) value = std::uniform_real_distribution<Real>(-1, 1)(random);
  return values;
}

/// Calls `action(first, count)` for blocks of every size from 0 to `most`.
void in_random_blocks(Index frames, Index most, const std::function<void(Index, Index)>& action) {
  std::mt19937 random(most);
  for (Index first = 0; first < frames;) {
    const Index count = std::min(frames - first, std::uniform_int_distribution<Index>(0, most)(random));
    action(first, count);
    first += count;
  }
}

/// One result, by the definition. Both arrays have `channels`.
template <class Real>
double direct_sum(const std::vector<Real>& signal, const std::vector<Real>& taps, Index channels,
                  Index place) {
  double sum = 0;
  for (Index i = 0; i < std::ssize(taps) && i <= place; i += channels)
    sum += static_cast<double>(taps[i + place % channels]) * signal[place - i];
  return sum;
}

template <class Real>
void check_convolver(Index taps, Index channels, double tolerance) {
  const Index frames = 2 * taps + 1000;
  const std::vector<Real> response = random_samples<Real>(taps * channels, 1);
  const std::vector<Real> signal = random_samples<Real>(frames * channels, 2);
  std::vector<std::vector<Real>> results;
  for (const Index most : {3, 700}) {
    Convolver<Real> convolver(View(response, {taps, channels}), {.channels = channels});
    std::vector<Real>& result = results.emplace_back(signal);
    in_random_blocks(frames, most, [&](Index first, Index count) {
      const View<Real> block(result.data() + first * channels, {count, channels});
      convolver.process(block, block);
    });
  }
  EXPECT_EQ(results[0], results[1]);
  for (Index place = 0; place < frames * channels; place += 1 + 2 * (taps / 150)) {
    ASSERT_NEAR(results[0][place], direct_sum(signal, response, channels, place), tolerance * std::sqrt(taps))
        << place;
  }
}

TEST(Convolver, IsTheDirectSumWithNoLatencyForAnyBlocks) {
  for (const Index taps : {1, 63, 64, 65, 129, 2047, 2048, 9000, 40'000}) {
    SCOPED_TRACE(taps);
    check_convolver<float>(taps, 1, 2e-6);
    check_convolver<double>(taps, 2, 1e-14);
  }
}

TEST(Convolver, SharesOneResponseAmongPointersAndForgetsOnReset) {
  const std::vector<double> response = random_samples<double>(5000, 1);
  Convolver<double> convolver(View(response, {5000}), {.channels = 2});
  for (const unsigned seed : {2, 4}) {
    const std::vector<double> inputs[]{random_samples<double>(6001, seed),
                                       random_samples<double>(6001, seed + 1)};
    std::vector<double> left(6001);
    std::vector<double> right(6001);
    const double* from[]{inputs[0].data(), inputs[1].data()};
    double* to[]{left.data(), right.data()};
    convolver.process(from, to, 6001);
    for (Index n = 0; n < 6001; n += 50) {
      ASSERT_NEAR(left[n], direct_sum(inputs[0], response, 1, n), 1e-12);
      ASSERT_NEAR(right[n], direct_sum(inputs[1], response, 1, n), 1e-12);
    }
    convolver.reset();
  }
}

TEST(Convolver, FadesFromOneWholeConvolutionToTheOther) {
  constexpr Index fade = 500;
  const std::vector<double> before = random_samples<double>(300, 1);
  const std::vector<double> after = random_samples<double>(40'000, 2);
  const std::vector<double> signal = random_samples<double>(56'000, 3);
  for (const Index change : {0, 45'055, 45'056, 45'057, 46'500}) {
    Convolver<double> convolver(View(before, {300}), {.longest = 40'000, .fade = fade});
    std::vector<double> result = signal;
    convolver.process(View(result.data(), {change}), View(result.data(), {change}));
    convolver.set_response(View(after, {40'000}));
    const View<double> rest(&result[change], {std::ssize(result) - change});
    convolver.process(rest, rest);
    for (Index n = change; n < change + 2 * convolver.warm_up(); n += 31) {
      const double time =
          std::clamp(static_cast<double>(n + 1 - change - convolver.warm_up()) / (fade + 1), 0.0, 1.0);
      const double expected = std::lerp(direct_sum(signal, before, 1, n), direct_sum(signal, after, 1, n),
                                        (1 - std::cos(std::numbers::pi * time)) / 2);
      ASSERT_NEAR(result[n], expected, 1e-11) << change << ' ' << n;
    }
  }
}

TEST(Convolver, TakesResponsesFromAnotherThreadWithoutAJump) {
  std::vector<float> response(3000);
  Convolver<float> convolver(View(response, {3000}), {.fade = 256});
  std::atomic<bool> is_done = false;
  std::thread other([&] {
    for (int i = 0; i < 100; ++i) {
      response[0] = static_cast<float>(i % 2);
      convolver.set_response(View(response, {3000}));
    }
    is_done = true;
  });
  const std::vector<float> ones(100, 1);
  std::vector<float> heard(100);
  float last = 0;
  float largest_step = 0;
  for (int left = 50; left > 0; left -= is_done ? 1 : 0) {
    convolver.process(View(ones, {100}), View(heard, {100}));
    for (const float sample : heard)
      largest_step = std::max(largest_step, std::abs(sample - std::exchange(last, sample)));
  }
  other.join();
  EXPECT_LT(largest_step, 0.01);
  EXPECT_EQ(last, 1);
}

TEST(Convolver, RefusesWhatDoesNotFit) {
  std::vector<float> values(12);
  Convolver<float> convolver(View(values.data(), {4}), {.channels = 2});
  const auto refuses = [](const char* words, const auto& call) {
    return test::fails_with(ErrorCode::invalid_argument, words, call);
  };
  EXPECT_TRUE(refuses("'longest'", [&] { convolver.set_response(View(values, {12})); }));
  EXPECT_TRUE(refuses("(4, 3) does not fit 2 channels", [&] {
    convolver.set_response(View(values, {4, 3}));
  }));
  EXPECT_TRUE(refuses("(12) does not fit 2 channels",
                      [&] { convolver.process(View(values, {12}), View(values, {12})); }));
  EXPECT_TRUE(refuses("6 frames, and the output 5", [&] {
    convolver.process(View(values, {6, 2}), View(values.data(), {5, 2}));
  }));
  EXPECT_TRUE(refuses("at least one tap", [&] { Convolver<float>(View(values.data(), {0})); }));
}

TEST(StreamingStft, GivesTheSegmentsOfStftAndComesBackOneSegmentLate) {
  constexpr Index frames = 3000;
  const std::vector<double> signal = random_samples<double>(2 * frames, 1);
  for (const Segments& segments : {Segments{}, Segments{90, 83, "blackman"}, Segments{33, 0, "boxcar"}}) {
    const Index bins = segments.length / 2 + 1;
    StreamingStft<double> forward(segments, 2);
    StreamingIstft<double> back(segments, 2);
    std::vector<std::complex<double>> spectra(frames * bins * 2);
    std::vector<double> result(signal.size());
    Index rows = 0;
    in_random_blocks(frames, 400, [&](Index first, Index count) {
      const View<std::complex<double>> room(&spectra[rows * bins * 2], {frames - rows, bins, 2});
      const Index made = forward.process(View(signal.data() + 2 * first, {count, 2}), room);
      EXPECT_EQ(back.process(room, View(result.data() + 2 * first, {count, 2})), made);
      rows += made;
    });
    for (Index i = 0; i < 2 * frames; ++i)
      ASSERT_NEAR(result[i], i < 2 * segments.length ? 0 : signal[i - 2 * segments.length], 1e-13) << i;
    if (segments.overlap) continue;

    const Shape shape = stft_shape<double>({frames, 2}, segments);
    std::vector<std::complex<double>> expected(element_count(shape));
    stft<double>(Device::open("cpu"), View(signal, {frames, 2}), View(expected, shape), segments);
    ASSERT_EQ(rows, frames / 128);
    for (Index i = 0; i < rows * bins * 2; ++i) ASSERT_LT(std::abs(spectra[i] - expected[i]), 1e-15) << i;
  }
}

TEST(StreamingStft, RefusesTooFewRowsAndUncoveredFrames) {
  std::vector<float> block(300);
  std::vector<std::complex<float>> spectra(129);
  EXPECT_TRUE(test::fails_with(ErrorCode::invalid_argument, "needs 2 spectra of 129 bins", [&] {
    StreamingStft<float>().process(View(block, {300}), View(spectra, {1, 129}));
  }));
  EXPECT_TRUE(test::fails_with(ErrorCode::invalid_argument, "no window covers",
                               [] { StreamingIstft<float>({.overlap = 0}); }));
}

}  // namespace
}  // namespace argand::signal
