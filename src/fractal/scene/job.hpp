// A checked scene in machine numbers, which is all that an engine sees.
#pragma once

#include <atomic>
#include <complex>
#include <cstdint>

#include "argand/fractal.hpp"
#include "base/extended.hpp"
#include "base/integer.hpp"
#include "fractal/formula/rule.hpp"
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

/// Where one sample to the right and one up lead in the plane, as multiples of the spacing.
struct Axes {
  explicit Axes(const Scene& scene);

  [[nodiscard]] std::complex<double> offset(double right, double upward) const {
    return right * across + upward * up;
  }

  std::complex<double> across;
  std::complex<double> up;
};

/// Evenly spaced rows or columns of samples.
struct Run {
  [[nodiscard]] Index operator[](Index i) const { return first + i * step; }

  Index first;
  Index count;
  Index step = 1;
};

/// The samples that an engine is asked for: a lattice, row by row, or else scattered ones.
struct Sites {
  [[nodiscard]] Index size() const {
    return scattered.empty() ? rows.count * columns.count : std::ssize(scattered);
  }
  /// As column + row · i.
  [[nodiscard]] std::complex<double> operator[](Index sample) const {
    if (!scattered.empty()) return scattered[sample];
    const auto [y, x] = std::div(sample, columns.count);
    return {static_cast<double>(columns[x]), static_cast<double>(rows[y])};
  }

  Run rows{};
  Run columns{};
  /// These need not be whole.
  std::span<const std::complex<double>> scattered{};
};

struct Job : Axes {
  /// Takes a framed scene that has its iterations.
  Job(const Scene& scene, const RenderOptions& options);

  [[nodiscard]] bool has_norms() const { return floats_per_sample(content) >= 1; }
  [[nodiscard]] bool has_slopes() const { return floats_per_sample(content) >= 3; }
  [[nodiscard]] bool has_texture() const { return texture != Texture::none || interior; }
  /// The loops that are compiled for `Quadratic` serve it.
  [[nodiscard]] bool is_plain_quadratic() const {
    return rule->is_quadratic && tangents < 2 && !has_texture() && !may_return;
  }
  /// Those that are compiled for the other named formulas serve it, unless it is deep.
  [[nodiscard]] bool is_plain_power() const {
    return rule->family && !rule->is_quadratic && !has_texture() && !may_return;
  }
  /// It is the Mandelbrot set of z² + c, so the samples in its cardioid and its largest disc need no steps.
  [[nodiscard]] bool knows_inside() const {
    return rule->is_quadratic && !is_julia && !may_return && !interior;
  }
  [[nodiscard]] Index phases() const { return std::ssize(rule->steps); }

  /// How a sample's point moves with each tangent. A lone tangent is for a move along the real axis, and a
  /// pair for moves along the picture's axes.
  [[nodiscard]] Wide seed(int tangent) const {
    return spacing * widen(tangents == 1 ? 1 : tangent == 0 ? across : up);
  }
  [[nodiscard]] Wide z_seed(int tangent) const { return is_julia ? seed(tangent) : Wide::zero(); }
  [[nodiscard]] Wide c_seed(int tangent) const { return is_julia ? Wide::zero() : seed(tangent); }

  /// How far a sample lies from the centre, in half spacings.
  [[nodiscard]] std::complex<double> half_steps(const Sites& sites, Index sample) const;
  /// The point that lies there.
  template <class Real>
  [[nodiscard]] std::complex<Real> point_at(std::complex<double> half_steps) const {
    return {static_cast<Real>(center.real() + Extended{radius} * half_steps.real() / rows),
            static_cast<Real>(center.imag() + Extended{radius} * half_steps.imag() / rows)};
  }

  /// The distance from the centre to the farthest corner, in radii.
  [[nodiscard]] double diagonal() const;

  /// log2 of the largest |z|² with which an orbit can escape.
  [[nodiscard]] double norm_bits() const;

  /// Engines give the root of this degree of each |z|², which for a high power would not fit in a float.
  [[nodiscard]] int norm_root() const { return rule->traits.degree > 2 ? 8 : 1; }
  [[nodiscard]] float stored_norm(double norm) const {
    const double root = norm_root() == 1 ? norm : std::sqrt(std::sqrt(std::sqrt(norm)));
    return static_cast<float>(std::min<double>(root, std::numeric_limits<float>::max()));
  }

  std::shared_ptr<const Rule> rule;
  bool is_julia;
  Content content;
  Texture texture;
  bool interior;
  /// None without slopes. Then one if that gives the other, or else two.
  int tangents;
  /// The c of a Julia set, or else the first z.
  std::complex<double> fixed;
  /// An orbit might come back after it has escaped, if it were taken further.
  bool may_return;
  std::complex<double> center;
  /// Zero in a view too deep for it.
  double radius;
  Wide wide_radius;
  /// The distance between neighbouring samples, but for the stretch.
  Wide spacing;
  /// At least 1.
  double stretch;
  double escape_radius;
  /// For each step, the factor by which it multiplies ln |z| at the escape radius: the degree of a power.
  std::vector<double> growths;
  Index rows;
  Index columns;
  Index iterations;
};

/// Where an engine leaves its results, one for each site. Those that the job does not need are null. Where
/// the count is -1, the norms and slopes may hold any number.
struct Escapes {
  /// The step at which the sample escaped, or -1.
  std::int32_t* counts;
  /// |z|² at that step, or its root: see `Job::norm_root`.
  float* norms;
  /// The gradient of ln |z| at that step, for a move by each of the two tangents. A lone tangent stands for
  /// itself and for i times itself.
  float* real_slopes;
  float* imag_slopes;
  /// The texture after that step and before it. Where the count is -1, the first is the sample's final value.
  float* textures = nullptr;
  float* earlier_textures = nullptr;
  /// The CPU's engines add the samples that were neither seen to escape nor to be caught.
  std::atomic<Index>* undecided = nullptr;
};

/// Iterates the samples, and tells the monitor of each that is done.
using Engine = std::function<void(const Sites&, const Escapes&, Monitor&)>;

}  // namespace argand::fractal
