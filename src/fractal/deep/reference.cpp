#include "fractal/deep/reference.hpp"

#include "base/error.hpp"
#include "base/memory.hpp"
#include "fractal/deep/exact.hpp"

namespace argand::fractal {
namespace {

/// Bits past those that tell the samples apart: 53 for δ itself, and the rest for rounding errors to grow in.
constexpr Index guard_bits = 96;
/// Samples are rebased at the end of an orbit, which is slow if that comes every few steps.
constexpr Index shortest_cut_orbit = 1024;
/// A point, its skips, a plain copy, and the slack of a growing vector.
constexpr Index bytes_per_step = 128;

Index precision_for(const Scene& scene, const Job& job) {
  const double spacing_bits = std::log2(static_cast<double>(job.rows)) - log2_of(*scene.radius);
  const Index depth = std::max<Index>(0, std::llround(spacing_bits));
  if (!job.is_julia) return depth + guard_bits;
  // A Julia view that passes over 0 is squared, and no δc keeps its samples apart. It passes there again only
  // as closely as the digits of the constant arrange.
  return std::clamp(bits_of(*scene.formula.constant), 2 * depth, 4 * depth) + guard_bits;
}

BigComplex with_bits(const Point& point, Index bits) { return {{point.real(), bits}, {point.imag(), bits}}; }

/// How far the view spreads around an orbit: a tangent of z, and the tangent of c that feeds it.
struct Spread {
  Wide size;
  Wide growth;
};

/// Appends the orbit of `z` until it escapes or has the job's iterations. It also ends once 0 lies well
/// inside the view's spread, where rebasing loses nothing: in a view of a small copy of the set, after one
/// period.
void append_orbit(BigComplex z, BigComplex c, Spread spread, const Job& job, Monitor& monitor,
                  std::vector<Wide>& points) {
  const Index most_points = physical_memory_bytes() / bytes_per_step;
  const double bound = job.escape_radius * job.escape_radius;
  const Wide wide_c = widen(c.real, c.imag);
  Scratch scratch(mpfr_get_prec(z.real.get()));
  points.push_back(widen(z.real, z.imag));
  for (Index step = 1; step <= job.iterations; ++step) {
    spread.size = deep_formula(Dual{points.back(), spread.size}, Dual{wide_c, spread.growth}).tangent;
    scratch.step(deep_formula, z, c);
    const Wide point = points.emplace_back(widen(z.real, z.imag));
    if (has_escaped(point, bound) || (step >= shortest_cut_orbit && is_smaller(point, spread.size))) return;
    if (std::ssize(points) > most_points) {
      fail(ErrorCode::out_of_memory,
           "this machine's memory holds {} steps of the view's exact orbit; use fewer iterations",
           most_points);
    }
    if (constexpr Index steps_per_look = 16; step % steps_per_look == 0) monitor.advance(steps_per_look);
  }
}

}  // namespace

Reference::Reference(const Scene& scene, const Job& job, const ProgressCallback& progress,
                     Progress::Stage stage) {
  const Index bits = precision_for(scene, job);
  least_exponent = -std::ceil(static_cast<double>(bits) / wide_unit_bits) - 1;
  const BigComplex zero = with_bits(Point(), bits);
  const BigComplex center = with_bits(*scene.center, bits);
  const BigComplex exact_c = job.is_julia ? with_bits(*scene.formula.constant, bits) : center;
  c = widen(exact_c.real, exact_c.imag);
  const Wide radius = job.spacing * widen(static_cast<double>(job.rows) / 2);
  const Wide core = radius * widen(0.25);
  Monitor monitor(progress, stage, job.iterations * (job.is_julia ? 2 : 1));
  if (job.is_julia) {
    append_orbit(zero, exact_c, {}, job, monitor, points);
    critical_end = std::ssize(points) - 1;
    start = round_up(critical_end + 1, Skips::shortest);
    points.resize(start);
    append_orbit(center, exact_c, {core, {}}, job, monitor, points);
  } else {
    append_orbit(zero, exact_c, {{}, core}, job, monitor, points);
    critical_end = std::ssize(points) - 1;
  }
  skips = Skips(points, c, critical_end, job.is_julia ? Wide{} : radius * widen(job.diagonal()));
}

}  // namespace argand::fractal
