// A checked scene in machine numbers, which is all that an engine sees.
#pragma once

#include <complex>
#include <cstdint>
#include <string_view>

#include "argand/fractal.hpp"
#include "base/integer.hpp"

namespace argand::fractal {

/// No coordinate or escape radius is larger, so that its fourth power, the first |z|² to escape, fits in f32.
inline constexpr double max_coordinate = 1e9;

struct Job {
  /// Throws `Error` for a scene that no device could render.
  explicit Job(const Scene& scene);

  /// The coordinates of the samples.
  [[nodiscard]] long double real_at(Index column) const {
    return center.real() + static_cast<long double>(radius) * (2 * column + 1 - columns) / rows;
  }
  [[nodiscard]] long double imag_at(Index row) const {
    return center.imag() + static_cast<long double>(radius) * (rows - 2 * row - 1) / rows;
  }

  /// The fewest rounding steps that lie between the orbits of neighbouring samples, in numbers with this
  /// machine epsilon.
  [[nodiscard]] double separation(double epsilon) const;

  /// Throws `Error` if such numbers would draw blocks instead of detail.
  void check_resolved(double epsilon, std::string_view device, std::string_view remedy) const;

  std::complex<double> constant;
  std::complex<double> center;
  double radius = 0;
  double escape_radius;
  Index rows = 0;
  Index columns = 0;
  Index iterations;
};

/// Where an engine leaves its results, one for each sample, row by row.
struct Escapes {
  /// The step at which the sample escaped, or -1.
  std::int32_t* counts;
  /// |z|² at that step; any number where the count is -1.
  float* norms;
};

}  // namespace argand::fractal
