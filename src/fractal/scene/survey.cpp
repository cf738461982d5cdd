#include "fractal/scene/survey.hpp"

#include <algorithm>

#include "fractal/cpu/engine.hpp"
#include "fractal/cpu/finish.hpp"

namespace argand::fractal {
namespace {

/// Enough samples for steady quantiles, at a few hundredths of the cost of a small picture.
constexpr Index survey_side = 48;

Run spread_over(Index length) {
  const Index step = divide_up(length, survey_side);
  const Index count = divide_up(length, step);
  return {(length - 1 - (count - 1) * step) / 2, count, step};
}

struct Survey {
  Survey(const Job& job, const Engine& engine, const ProgressCallback& progress) {
    const Lattice lattice = survey_lattice(job.rows, job.columns);
    counts.resize(lattice.size());
    smooth.resize(lattice.size());
    std::vector<float> slopes(2 * lattice.size());
    const bool has_slopes = job.has_slopes();
    const Escapes escapes{counts.data(), smooth.data(), has_slopes ? slopes.data() : nullptr,
                          has_slopes ? &slopes[lattice.size()] : nullptr};
    Monitor monitor(progress, Progress::Stage::survey, lattice.size());
    engine(lattice, escapes, monitor);
    cpu::finish(job, 1, escapes, lattice.size());
  }

  std::vector<std::int32_t> counts;
  std::vector<float> smooth;
};

Engine engine_for(const Scene& scene, const Job& job, Arithmetic arithmetic, int threads,
                  const ProgressCallback& progress) {
  std::shared_ptr<const Reference> reference;
  if (traits_of(arithmetic).perturbs) {
    reference = std::make_shared<Reference>(scene, job, progress, Progress::Stage::survey);
  }
  return cpu::engine(job, arithmetic, std::move(reference), threads);
}

/// True if the corners of a view of z² + c are all drawn into cycles. Doubles can tell
/// that only of a region that is well above their rounding, so a deeper view is judged by its surroundings.
bool lies_well_inside(const Job& job) {
  constexpr int steps = 20'000;
  constexpr double least_reach = 1e-12;
  const double reach = std::max(least_reach, job.radius * job.diagonal());
  const auto is_attracted = [&](std::complex<double> corner) {
    Plain z = to_plain(job.center + reach * corner);
    const Plain c = job.is_julia ? to_plain(job.constant) : z;
    const auto is_within = [&] { return std::hypot(z.real, z.imag) <= job.escape_radius; };
    Wide slope = widen(1);
    for (int step = 0; step < steps && is_within(); ++step) {
      const auto next = Quadratic()(Dual{z, Plain{1, 0}}, Dual{c, Plain{0, 0}});
      slope = slope * widen(next.tangent.real, next.tangent.imag);
      z = next.value;
    }
    return is_within() && slope.exponent < 0;
  };
  constexpr std::complex<double> corners[] = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
  return job.is_quadratic() && std::ranges::all_of(corners, is_attracted);
}

/// Rounded to a few digits past those in which the levels differ, so that they are short to write.
double rounded(double value, double spread) {
  const double scale = std::pow(10.0, std::max(0.0, 3 - std::floor(std::log10(spread))));
  return std::round(value * scale) / scale;
}

}  // namespace

Lattice survey_lattice(Index rows, Index columns) { return {spread_over(rows), spread_over(columns)}; }

Levels levels_of(std::vector<float> smooth) {
  // A view with less to show keeps its soft gradients, rather than having them stretched over the palette.
  constexpr double least_spread = 40;
  std::erase_if(smooth, [](float value) { return !std::isfinite(value); });
  if (smooth.empty()) return {};
  std::ranges::sort(smooth);
  const double low = smooth[smooth.size() / 200];
  const double spread = std::max(least_spread, smooth[smooth.size() * 19 / 20] - low);
  return {rounded(low, spread), rounded(low + spread, spread)};
}

Levels levels_of(const Samples& samples) {
  const Lattice lattice = survey_lattice(samples.rows, samples.columns);
  std::vector<float> smooth;
  for (Index y = 0; y < lattice.rows.count; ++y) {
    for (Index x = 0; x < lattice.columns.count; ++x) {
      smooth.push_back(samples.smooth[lattice.rows[y] * samples.columns + lattice.columns[x]]);
    }
  }
  return levels_of(std::move(smooth));
}

Levels survey_levels(const Job& job, const Engine& engine, const ProgressCallback& progress) {
  return levels_of(Survey(job, engine, progress).smooth);
}

Levels survey_levels(const Scene& scene, int threads, const ProgressCallback& progress) {
  const Job job(scene, Content::smooth);
  const Arithmetic arithmetic = choose_arithmetic(job, Precision::automatic, {"cpu"});
  return survey_levels(job, engine_for(scene, job, arithmetic, threads, progress), progress);
}

Index survey_iterations(const Scene& scene, int threads, const ProgressCallback& progress) {
  constexpr Index fewest = 1000;
  constexpr Index growth = 4;
  // Past these the survey gives up. Only skips make millions of steps affordable.
  constexpr Index most_direct = 1'024'000;
  constexpr Index most_perturbed = 16'384'000;
  // The limit is enough once at most one sample in this many needs more than its first quarter.
  constexpr Index rarely = 200;

  Scene trial = scene;
  for (trial.iterations = fewest;; *trial.iterations *= growth) {
    const Job job(trial, Content::smooth);
    const Arithmetic arithmetic = choose_arithmetic(job, Precision::automatic, {"cpu"});
    const std::vector<std::int32_t> counts =
        Survey(job, engine_for(trial, job, arithmetic, threads, progress), progress).counts;
    const Index left = std::ranges::count(counts, -1);
    const Index escaped = std::ssize(counts) - left;
    const Index late =
        std::ranges::count_if(counts, [&](Index count) { return count > job.iterations / growth; });
    if (escaped > 0 && late * rarely <= escaped) return job.iterations;
    if (escaped == 0 && job.iterations == fewest && lies_well_inside(job)) return fewest;
    if (left == 0) return job.iterations * 2;  // For the slower samples between those of the survey.
    if (job.iterations >= (traits_of(arithmetic).perturbs ? most_perturbed : most_direct)) {
      return escaped == 0 ? fewest : job.iterations;
    }
  }
}

}  // namespace argand::fractal
