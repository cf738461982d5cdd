#include "fractal/scene/arithmetic.hpp"

#include <limits>

#include "base/error.hpp"
#include "fractal/formula/formulas.hpp"

namespace argand::fractal {
namespace {

// These are numbers of rounding steps between neighbouring samples.

/// With fewer, the uneven spacing of the samples shows.
constexpr double least_steps = 2;

/// Rounding errors add up along an orbit, so f32 needs this much room to look like f64.
double steps_for_f32(const Job& job) { return std::max(256.0, static_cast<double>(job.iterations) / 16); }

/// f64 would look right with far fewer. With this many, counts are exact wherever a move by 2^-28 of the
/// picture's height does not change them, as they are with perturbation.
double steps_for_f64(const Job& job) { return std::max(0x1p12, 0x1p30 / static_cast<double>(job.rows)); }

/// The least distance between the orbits of neighbouring samples, as a share of the numbers that hold them.
///
/// Each step scales the spacing by the formula's slope, so it draws samples together whenever the view passes
/// near zero. This follows a disc that holds the view. If it never spreads, the picture is flat and loses
/// nothing.
double least_separation(const Job& job) {
  constexpr double spread = 0.1;
  constexpr Index max_steps = 100'000;
  const double first_spacing = 2 * job.radius / static_cast<double>(job.rows);
  if (first_spacing < std::numeric_limits<double>::min()) return 0;
  const double first_disc = job.radius * job.diagonal();
  const std::complex<double> c = job.is_julia ? job.constant : job.center;
  const double c_size = std::abs(c);
  const double c_moves = job.is_julia ? 0 : 1;

  double spacing = first_spacing;
  double disc = first_disc;
  std::complex<double> z = job.center;
  double size = std::abs(z);
  double least = spacing / (size + disc);
  double least_at_start = least;
  for (Index step = 0; step < std::min(job.iterations, max_steps) && size <= job.escape_radius; ++step) {
    const double reach = size + disc;
    const double lower = job.power == 2 ? reach : std::pow(reach, job.power - 1);
    spacing = spacing * job.power * lower + c_moves * first_spacing;
    least = std::min(least, spacing / (lower * reach + c_size));
    if (step == 0) least_at_start = least;
    disc = disc * (job.power == 2 ? size + reach : job.power * lower) + c_moves * first_disc;
    z = next_point(job.family, job.power, z, c);
    size = std::sqrt(std::norm(z));
    if (disc > spread * std::max(size, 1.0)) return least;
  }
  return least_at_start;
}

/// The bits of an f32's exponent that |z|² may take. Gradients need some of them.
double f32_norm_bits(const Job& job) { return job.has_slopes() ? 106 : 126; }

struct Allowed {
  bool f32;
  /// And with it perturbation.
  bool f64;
};

Allowed allowed_by(Precision precision) {
  switch (precision) {
    case Precision::f32:
      return {.f32 = true, .f64 = false};
    case Precision::f64:
      return {.f32 = false, .f64 = true};
    case Precision::automatic:
      break;
  }
  return {.f32 = true, .f64 = true};
}

}  // namespace

ArithmeticTraits traits_of(Arithmetic arithmetic) {
  switch (arithmetic) {
    case Arithmetic::f32:
      return {.name = "f32", .is_f32 = true, .perturbs = false};
    case Arithmetic::f64:
      return {.name = "f64", .is_f32 = false, .perturbs = false};
    case Arithmetic::perturbation:
      break;
  }
  return {.name = "perturbation", .is_f32 = false, .perturbs = true};
}

Arithmetic choose_arithmetic(const Job& job, Precision precision, const Abilities& abilities) {
  const Allowed allowed = allowed_by(precision);
  const double separation = least_separation(job);
  const double f32_steps = separation / std::numeric_limits<float>::epsilon();
  const double f64_steps = separation / std::numeric_limits<double>::epsilon();
  const bool fits_f32 = job.norm_bits() <= f32_norm_bits(job);

  if (!abilities.has_f64 && !allowed.f32) {
    fail(ErrorCode::unsupported, "{} has no f64; use the device cpu", abilities.device);
  }
  if (!abilities.has_f64 || !allowed.f64) {
    const std::string_view remedy =
        abilities.has_f64 ? "let the precision follow the view" : "use the device cpu";
    if (!fits_f32) {
      fail(ErrorCode::unsupported,
           "with the power {}, 32-bit numbers on {} hold an escape radius and a view of at most {:g}; {}",
           job.power, abilities.device, std::floor(std::exp2(f32_norm_bits(job) / 2 / job.power)), remedy);
    }
    if (f32_steps >= least_steps) return Arithmetic::f32;
    fail(ErrorCode::unsupported,
         "{} cannot resolve this view: 32-bit numbers do not tell neighbouring samples apart; {}, or use a "
         "larger radius",
         abilities.device, remedy);
  }
  if (allowed.f32 && fits_f32 && f32_steps >= steps_for_f32(job)) return Arithmetic::f32;
  if (job.is_quadratic()) return f64_steps >= steps_for_f64(job) ? Arithmetic::f64 : Arithmetic::perturbation;
  if (f64_steps >= least_steps) return Arithmetic::f64;
  fail(ErrorCode::unsupported,
       "{} cannot resolve this view: 64-bit numbers do not tell neighbouring samples apart, and only z^2 + c "
       "goes deeper; use a larger radius or fewer samples",
       abilities.device);
}

}  // namespace argand::fractal
