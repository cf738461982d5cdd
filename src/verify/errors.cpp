#include "verify/errors.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace argand::verify {

template <class Real>
void fill_with_noise(std::span<Real> values) {
  std::mt19937_64 generator;
  std::uniform_real_distribution<Real> uniform(-1, 1);
  for (Real& value : values) value = uniform(generator);
}

template <class Real, class Wide>
Errors errors_of(std::span<const Real> found, std::span<const Wide> expected, bool is_complex) {
  const std::size_t parts = is_complex ? 2 : 1;
  Wide total_error = 0;
  Wide total = 0;
  Wide largest = 0;
  for (std::size_t first = 0; first < found.size(); first += parts) {
    Wide error = 0;
    for (std::size_t i = first; i < first + parts; ++i) {
      error += (found[i] - expected[i]) * (found[i] - expected[i]);
      total += expected[i] * expected[i];
    }
    total_error += error;
    largest = std::max(largest, error);
  }
  if (std::isnan(total_error)) return {NAN, NAN};
  return {.relative = total_error == 0 ? 0 : static_cast<double>(std::sqrt(total_error / total)),
          .largest = static_cast<double>(std::sqrt(largest))};
}

template void fill_with_noise(std::span<float>);
template void fill_with_noise(std::span<double>);
template Errors errors_of(std::span<const float>, std::span<const double>, bool);
template Errors errors_of(std::span<const double>, std::span<const long double>, bool);

}  // namespace argand::verify
