// A checked scene in machine numbers, which is all that an engine sees.
#pragma once

#include <complex>
#include <cstdint>

#include "argand/fractal.hpp"
#include "base/extended.hpp"
#include "base/integer.hpp"
#include "fractal/deep/wide.hpp"
#include "fractal/monitor.hpp"

namespace argand::fractal {

inline constexpr int max_supersample = 16;

/// Throws `Error` for a scene that no device could render. Returns it with its centre and radius filled in.
Scene framed(const Scene& scene);

/// How many floats a sample has beside its count: a norm, and then two slopes. See `Escapes`.
constexpr int floats_per_sample(Content content) {
  switch (content) {
    case Content::counts:
      return 0;
    case Content::smooth:
      return 1;
    case Content::distance:
      break;
  }
  return 3;
}

struct Job {
  /// Takes a framed scene that has its iterations.
  Job(const Scene& scene, Content wanted);

  [[nodiscard]] bool is_quadratic() const { return power == 2 && family == Family::standard; }
  [[nodiscard]] bool has_norms() const { return floats_per_sample(content) >= 1; }
  [[nodiscard]] bool has_slopes() const { return floats_per_sample(content) >= 3; }

  /// How many half spacings a sample lies from the centre.
  [[nodiscard]] double half_steps_right(Index column) const {
    return static_cast<double>(2 * column + 1 - columns);
  }
  [[nodiscard]] double half_steps_up(Index row) const {
    return static_cast<double>((flip ? -1 : 1) * (rows - 2 * row - 1));
  }

  /// The coordinates of the samples.
  [[nodiscard]] Extended real_at(Index column) const {
    return center.real() + Extended{radius} * half_steps_right(column) / rows;
  }
  [[nodiscard]] Extended imag_at(Index row) const {
    return center.imag() + Extended{radius} * half_steps_up(row) / rows;
  }

  /// The distance from the centre to a corner, in radii.
  [[nodiscard]] double diagonal() const {
    return std::hypot(static_cast<double>(columns) / static_cast<double>(rows), 1);
  }

  /// log2 of the largest |z|² with which an orbit can escape.
  [[nodiscard]] double norm_bits() const;

  /// Engines give the root of this degree of each |z|², which for a high power would not fit in a float.
  [[nodiscard]] int norm_root() const { return power > 2 ? 8 : 1; }

  bool is_julia;
  Family family;
  bool flip;
  int power;
  Content content;
  std::complex<double> constant;
  std::complex<double> center;
  /// Zero in a view too deep for it.
  double radius;
  /// The distance between neighbouring samples.
  Wide spacing;
  double escape_radius;
  Index rows;
  Index columns;
  Index iterations;
};

/// Evenly spaced rows or columns of samples.
struct Run {
  [[nodiscard]] Index operator[](Index i) const { return first + i * step; }

  Index first;
  Index count;
  Index step = 1;
};

struct Lattice {
  [[nodiscard]] Index size() const { return rows.count * columns.count; }

  Run rows;
  Run columns;
};

/// Where an engine leaves its results, one for each sample of a lattice, row by row. Those that the job's
/// content does not need are null. Where the count is -1, the others may hold any number.
struct Escapes {
  /// The step at which the sample escaped, or -1.
  std::int32_t* counts;
  /// |z|² at that step, or its root: see `Job::norm_root`.
  float* norms;
  /// The gradient of ln |z| at that step, for each sample's move along the real and the imaginary axis.
  float* real_slopes;
  float* imag_slopes;
};

/// Iterates the samples of a lattice, and tells the monitor of each that is done.
using Engine = std::function<void(const Lattice&, const Escapes&, Monitor&)>;

}  // namespace argand::fractal
