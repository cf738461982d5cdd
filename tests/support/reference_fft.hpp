// The judge of every transform: FFTW in long double, which shares no code with argand.
#pragma once

#include <fftw3.h>

#include <cmath>
#include <complex>
#include <random>
#include <vector>

#include "argand/fft.hpp"

namespace argand::test {

using Exact = std::complex<long double>;

template <class T>
inline constexpr bool is_complex = !std::is_floating_point_v<T>;

/// Values whose parts are uniform in [-1, 1].
template <class T>
std::vector<T> random_values(std::int64_t count, unsigned seed = 1) {
  std::mt19937_64 generator(seed);
  const auto next = [&] { return static_cast<double>(generator() >> 11) * 0x1p-52 - 1; };
  std::vector<T> values(count);
  for (T& value : values) {
    if constexpr (is_complex<T>) {
      value = static_cast<T>(std::complex<double>{next(), next()});
    } else {
      value = static_cast<T>(next());
    }
  }
  return values;
}

template <class T>
std::vector<Exact> widen(const std::vector<T>& values) {
  return {values.begin(), values.end()};
}

/// The plain sums of a complex transform over `axes` (all if empty), without any norm.
inline std::vector<Exact> reference_sums(std::vector<Exact> values, const Shape& shape, const Axes& axes,
                                         bool inverse) {
  std::vector<fftwl_iodim64> transformed;
  std::vector<fftwl_iodim64> batch;
  const auto rank = static_cast<std::int64_t>(shape.size());
  std::int64_t stride = 1;
  for (std::int64_t axis = rank - 1; axis >= 0; stride *= shape[axis--]) {
    const bool listed =
        std::any_of(axes.begin(), axes.end(), [&](auto a) { return (a + rank) % rank == axis; });
    (listed || axes.empty() ? transformed : batch).push_back({shape[axis], stride, stride});
  }
  auto* data = reinterpret_cast<fftwl_complex*>(values.data());
  fftwl_plan plan = fftwl_plan_guru64_dft(static_cast<int>(transformed.size()), transformed.data(),
                                          static_cast<int>(batch.size()), batch.data(), data, data,
                                          inverse ? FFTW_BACKWARD : FFTW_FORWARD, FFTW_ESTIMATE);
  fftwl_execute(plan);
  fftwl_destroy_plan(plan);
  return values;
}

/// ‖result - expected‖ / ‖expected‖. NaN or a wrong size gives infinity, so that no bound passes.
template <class T>
double relative_error(const std::vector<T>& result, const std::vector<Exact>& expected) {
  if (result.size() != expected.size()) return INFINITY;
  long double difference = 0;
  long double total = 0;
  for (std::size_t i = 0; i < result.size(); ++i) {
    difference += std::norm(Exact(result[i]) - expected[i]);
    total += std::norm(expected[i]);
  }
  if (std::isnan(difference)) return INFINITY;
  return static_cast<double>(std::sqrt(total > 0 ? difference / total : difference));
}

}  // namespace argand::test
