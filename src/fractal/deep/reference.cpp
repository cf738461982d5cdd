#include "fractal/deep/reference.hpp"

#include "base/error.hpp"
#include "base/memory.hpp"
#include "fractal/deep/big.hpp"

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

struct Exact {
  Exact(const Point& point, Index bits) : real(point.real(), bits), imag(point.imag(), bits) {}

  Big real;
  Big imag;
};

/// How far the view spreads around an orbit: a bound that goes spread ← 2 Z spread + growth.
struct Spread {
  Wide size;
  Wide growth;
};

/// Appends the orbit of `z` until it escapes or has the job's iterations. It also ends once 0 lies well
/// inside the view's spread, where rebasing loses nothing: in a view of a small copy of the set, after one
/// period.
void append_orbit(Exact z, const Exact& c, Spread spread, const Job& job, Monitor& monitor,
                  std::vector<Wide>& points) {
  const Index most_points = physical_memory_bytes() / bytes_per_step;
  const double bound = job.escape_radius * job.escape_radius;
  Big sum = z.real;
  Big difference = z.real;
  points.push_back(widen(z.real, z.imag));
  for (Index step = 1; step <= job.iterations; ++step) {
    spread.size = next_tangent(points.back(), spread.size, spread.growth);
    mpfr_add(sum.get(), z.real.get(), z.imag.get(), MPFR_RNDN);
    mpfr_sub(difference.get(), z.real.get(), z.imag.get(), MPFR_RNDN);
    mpfr_mul(z.imag.get(), z.real.get(), z.imag.get(), MPFR_RNDN);
    mpfr_mul_2ui(z.imag.get(), z.imag.get(), 1, MPFR_RNDN);
    mpfr_add(z.imag.get(), z.imag.get(), c.imag.get(), MPFR_RNDN);
    mpfr_mul(z.real.get(), sum.get(), difference.get(), MPFR_RNDN);
    mpfr_add(z.real.get(), z.real.get(), c.real.get(), MPFR_RNDN);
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
  const Exact zero(Point(), bits);
  const Exact center(*scene.center, bits);
  const Wide radius = job.spacing * widen(static_cast<double>(job.rows) / 2);
  const Wide core = radius * widen(0.25);
  Monitor monitor(progress, stage, job.iterations * (job.is_julia ? 2 : 1));
  if (job.is_julia) {
    const Exact constant(*scene.formula.constant, bits);
    append_orbit(zero, constant, {}, job, monitor, points);
    critical_end = std::ssize(points) - 1;
    start = round_up(critical_end + 1, Skips::shortest);
    points.resize(start);
    append_orbit(center, constant, {core, {}}, job, monitor, points);
  } else {
    append_orbit(zero, center, {{}, core}, job, monitor, points);
    critical_end = std::ssize(points) - 1;
  }
  skips = Skips(points, critical_end, job.is_julia ? Wide{} : radius * widen(job.diagonal()));
}

}  // namespace argand::fractal
