// What the command does not reach. Its tests judge the spectra, convolutions and filters by SciPy.
#include "argand/signal.hpp"

#include <numbers>
#include <numeric>
#include <random>

#include "base/integer.hpp"
#include "support/errors.hpp"

namespace argand::signal {
namespace {

using Complex = std::complex<double>;

Device cpu() { return Device::open("cpu"); }

template <class T>
std::vector<T> noise(Index count) {
  std::mt19937 random(count);
  std::vector<T> values(count);
  for (double& part :
       std::span(reinterpret_cast<double*>(values.data()), count * sizeof(T) / sizeof(double))) {
    part = std::uniform_real_distribution<double>(-1, 1)(random);
  }
  return values;
}

template <class T>
void check_stft(Index frames, const Segments& segments) {
  constexpr Index channels = 2;
  const std::vector<T> series = noise<T>(frames * channels);
  const Shape shape = stft_shape<T>({frames, channels}, segments);
  std::vector<Complex> spectra(element_count(shape));
  stft<T>(cpu(), View(series, {frames, channels}), View(spectra, shape), segments);

  const std::vector<double> weights = window(segments.window, segments.length);
  const Index hop = segments.length - segments.overlap.value_or(segments.length / 2);
  for (Index place = 0; place < std::ssize(spectra); place += 1 + std::ssize(spectra) / 999) {
    const Index bin = place / channels % shape[1];
    Complex sum = 0;
    for (Index i = 0; i < segments.length; ++i) {
      const Index frame = place / channels / shape[1] * hop - segments.length / 2 + i;
      if (frame < 0 || frame >= frames) continue;
      const double turns =
          static_cast<double>(bin * i % segments.length) / static_cast<double>(segments.length);
      sum += weights[i] * series[frame * channels + place % channels] *
             std::polar(1.0, -2 * std::numbers::pi * turns);
    }
    ASSERT_LT(std::abs(spectra[place] - sum / std::reduce(weights.begin(), weights.end())), 1e-14) << place;
  }

  std::vector<T> back(series.size());
  istft<T>(cpu(), View(spectra, shape), View(back, {frames, channels}), segments);
  for (std::size_t i = 0; i < back.size(); ++i) ASSERT_LT(std::abs(back[i] - series[i]), 1e-13) << i;
}

TEST(Stft, IsTheWindowedSumAndComesBack) {
  for (const Index frames : {1, 100, 1001, 300'000}) {
    SCOPED_TRACE(frames);
    check_stft<double>(frames, {});
    check_stft<double>(frames, {.length = 33, .overlap = 7, .window = "hamming"});
    check_stft<Complex>(frames, {.length = 16, .overlap = 0, .window = "boxcar"});
  }
}

TEST(Stft, HasSciPysNumberOfSegments) {
  EXPECT_EQ(stft_shape<float>({1000}, {}), (Shape{9, 129}));
  EXPECT_EQ(stft_shape<float>({1024}, {}), (Shape{9, 129}));
  EXPECT_EQ(stft_shape<Complex>({1025, 3}, {}), (Shape{10, 256, 3}));
  EXPECT_EQ(stft_shape<float>({53}, {.length = 33, .overlap = 7}), (Shape{3, 17}));
}

TEST(Stft, TheInverseRefusesWhatItCannotRestore) {
  std::vector<Complex> spectra(45);
  std::vector<double> series(64);
  const auto inverse = [&](const Segments& segments) {
    return [&] { istft<double>(cpu(), View(spectra, {5, 9}), View(series, {64}), segments); };
  };
  EXPECT_TRUE(test::fails_with(ErrorCode::invalid_argument, "no window covers frame 8",
                               inverse({.length = 16, .overlap = 0})));
  EXPECT_TRUE(test::fails_with(ErrorCode::invalid_argument, "needs spectra of shape (9, 9)",
                               inverse({.length = 16})));
}

TEST(Streams, AreReadOnceInOrderAndGiveTheBitsOfAView) {
  constexpr Index frames = 200'000;
  const std::vector<double> signal = noise<double>(frames);
  const std::vector<double> kernel = noise<double>(500);
  std::vector<double> expected(frames);
  convolve<double>(cpu(), View(signal, {frames}), View(kernel, {500}), View(expected, {frames}),
                   {.mode = fft::Mode::same});

  Index given = 0;
  std::vector<double> taken;
  const auto give = [&](Index first, const View<double>& block) {
    EXPECT_EQ(first, given);
    EXPECT_LT(block.shape()[0], frames / 3);
    std::copy_n(&signal[first], block.shape()[0], block.data());
    given += block.shape()[0];
  };
  const auto take = [&](Index first, const View<const double>& block) {
    EXPECT_EQ(first, std::ssize(taken));
    taken.insert(taken.end(), block.data(), block.data() + block.shape()[0]);
  };
  convolve<double>(cpu(), {{frames}, give}, View(kernel, {500}), {{frames}, take}, {.mode = fft::Mode::same});
  EXPECT_EQ(given, frames);
  EXPECT_EQ(taken, expected);
}

TEST(Convolve, TakesAnyStridesAndTheCircularMode) {
  const std::vector<double> signal{4, 0, 3, 0, 2, 0, 1};
  const std::vector<double> kernel{1, 10};
  std::vector<double> result(4);
  convolve<double>(cpu(), View(&signal[6], {4}, {-2}), View(kernel, {2}), View(&result[3], {4}, {-1}),
                   {.mode = fft::Mode::circular});
  const std::vector<double> expected{34, 23, 12, 41};
  for (std::size_t i = 0; i < 4; ++i) EXPECT_NEAR(result[i], expected[i], 1e-13);
}

TEST(Results, MustHaveTheirShapeAndTheirOwnMemory) {
  std::vector<double> values(20);
  const View<double> first(values.data(), {10});
  EXPECT_TRUE(test::fails_with(ErrorCode::invalid_argument, "overlaps",
                               [&] { gaussian<double>(cpu(), first, View(&values[9], {10}), {}); }));
  EXPECT_TRUE(test::fails_with(ErrorCode::invalid_argument, "needs the shape (10), not (9)", [&] {
    butterworth<double>(cpu(), first, View(&values[10], {9}), {.cutoff = 0.1});
  }));
}

}  // namespace
}  // namespace argand::signal
