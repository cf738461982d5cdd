// Inputs for benchmarks, and the check of an output.
#pragma once

#include <cmath>
#include <complex>
#include <random>
#include <vector>

#include "base/integer.hpp"

namespace argand::bench {

/// Their parts are uniform in [-1, 1].
template <class T>
std::vector<T> random_values(Index count) {
  using Real = decltype(std::real(T{}));
  std::vector<T> values(count);
  std::minstd_rand generator;
  auto* parts = reinterpret_cast<Real*>(values.data());
  for (std::size_t i = 0; i < count * sizeof(T) / sizeof(Real); ++i)
    parts[i] = static_cast<Real>(static_cast<double>(generator()) * 0x1p-30 - 1);
  return values;
}

template <class T, class Wide>
double relative_error(const std::vector<T>& result, const std::vector<Wide>& expected) {
  double difference = 0;
  double total = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    difference += std::norm(Wide(result.at(i)) - expected[i]);
    total += std::norm(expected[i]);
  }
  return std::sqrt(difference / total);
}

}  // namespace argand::bench
