// The kernel that iterates each sample by itself. A live sample's planes are z and its tangents.
#include <bit>

#include "base/error.hpp"
#include "fractal/formula/formulas.hpp"
#include "fractal/gpu/plan.hpp"
#include "kernel/builder.hpp"
#include "kernel/rewrite.hpp"

namespace argand::fractal::gpu {
namespace {

using kernel::Builder;
using kernel::ElementOf;
using kernel::Integer;
using kernel::Value;
using kernel::Variable;

/// For z² + c without tangents. Dearer steps come fewer to a launch.
constexpr Index max_steps_per_launch = 512;
/// Counts are kept in floats.
constexpr Index max_f32_iterations = Index{1} << 24;

template <class T>
using Planes = std::vector<ElementOf<T>>;

template <class T, int Tangents, class Expression>
Planes<T> iterate(Builder& builder, const Job& job, Index steps, const Expression& formula,
                  const ElementOf<T>& point, const Planes<T>& stored) {
  using Number = Value<T>;
  const Number c_spacing = !job.is_julia && Tangents > 0 ? builder.parameter<T>("spacing") : Number(0);
  const Number bound = builder.parameter<T>("bound");
  const Number iterations = builder.parameter<T>("iterations");
  const Number done = builder.parameter<T>("steps done");
  const Number goal = done + builder.parameter<T>("steps");
  const Number limit = select(goal < iterations, goal, iterations);
  const Number z_spacing = job.is_julia && Tangents > 0 ? builder.parameter<T>("spacing") : Number(0);
  const Complex<Number> c = job.is_julia ? Complex<Number>{builder.parameter<T>("constant.real"),
                                                           builder.parameter<T>("constant.imag")}
                                         : Complex<Number>{point.real, point.imag};

  const kernel::Boolean is_new = equal(done, 0);
  const Planes<T> fresh{job.is_julia ? point : ElementOf<T>{}, {z_spacing, 0}, {0, z_spacing}};
  std::vector<Variable<T>> numbers;
  for (int part = 0; part <= Tangents; ++part) {
    numbers.emplace_back(builder, select(is_new, fresh[part].real, stored[part].real));
    numbers.emplace_back(builder, select(is_new, fresh[part].imag, stored[part].imag));
  }
  const auto current = [&] {
    Orbit<Number, Tangents> orbit;
    for (int part = 0; part <= Tangents; ++part) {
      orbit.parts[part] = {numbers[2 * part].get(), numbers[2 * part + 1].get()};
    }
    return orbit;
  };
  const kernel::Boolean was_live = is_new || stored[0].real <= bound;
  Variable<T> norm(builder, select(was_live, Number(0), stored[0].real));
  Variable<T> count(builder, select(was_live, done, stored[0].imag));

  builder.loop(steps, [&] {
    builder.leave_if(norm.get() > bound || count.get() >= limit);
    Orbit<Number, Tangents> orbit = current();
    orbit.step(formula, c, c_spacing);
    for (int part = 0; part <= Tangents; ++part) {
      numbers[2 * part].set(orbit.parts[part].real);
      numbers[2 * part + 1].set(orbit.parts[part].imag);
    }
    norm.set(orbit.parts[0].norm());
    count.set(count.get() + 1);
  });

  const Orbit<Number, Tangents> orbit = current();
  Planes<T> result;
  for (const Complex<Number>& part : orbit.parts) result.push_back({part.real, part.imag});
  const auto replace_if = [&](const kernel::Boolean& condition, int plane, const Number& real,
                              const Number& imag) {
    result[plane] = {select(condition, real, result[plane].real),
                     select(condition, imag, result[plane].imag)};
  };
  const kernel::Boolean has_left = norm.get() > bound;
  replace_if(has_left, 0, norm.get(), count.get());
  if constexpr (Tangents > 0) {
    const Complex<Number> gradient = orbit.scaled_gradient();
    replace_if(was_live && has_left, 1, gradient.real / norm.get(), gradient.imag / norm.get());
  }
  return result;
}

/// The planes of one sample after a launch, from its point and its planes before.
template <class T>
Planes<T> advance(Builder& builder, const Job& job, const Plan& plan, const ElementOf<T>& point,
                  const std::function<ElementOf<T>(Index plane)>& load) {
  Planes<T> stored;
  for (Index plane = 0; plane < plan.planes; ++plane) stored.push_back(load(plane));
  const bool has_tangents = plan.planes > 1;
  const auto with = [&]<class Expression>(const Expression& formula) {
    return has_tangents ? iterate<T, Expression::tangents>(builder, job, plan.steps, formula, point, stored)
                        : iterate<T, 0>(builder, job, plan.steps, formula, point, stored);
  };
  if (job.is_quadratic()) return with(Quadratic());
  return with(Power<Value<T>>{job.family, {static_cast<unsigned>(job.power), static_cast<T>(job.power)}});
}

template <class T>
device::Launch compute_launch(const Job& job, const Plan& plan) {
  Builder builder("advance orbits");
  const kernel::Memory<T> points = builder.input<T>(plan.program.slots[0].binding());
  const kernel::Memory<T> state = builder.output<T>(plan.program.slots[1].binding());
  const Integer sample = builder.group() * groups_of(plan).threads + builder.thread();
  const Planes<T> result = advance<T>(builder, job, plan, points[sample],
                                      [&](Index plane) { return state[sample + plane * plan.tile_size]; });
  for (Index plane = 0; plane < plan.planes; ++plane)
    state.store(sample + plane * plan.tile_size, result[plane]);
  return {kernel::without_unused_values(builder.finish(groups_of(plan))), {0}, {1}};
}

/// A fragment has one result, so each plane's fragments repeat the work.
device::Launch raster_launch(const Job& job, const Plan& plan) {
  Builder builder("advance orbits");
  const kernel::Input points = builder.input(plan.program.slots[0].binding());
  const kernel::Input state = builder.input(plan.program.slots[1].binding());
  const Integer position = builder.position();
  const Integer sample = plan.planes > 1 ? position % plan.tile_size : position;
  const Planes<float> result = advance<float>(builder, job, plan, points[sample], [&](Index plane) {
    return state[sample + plane * plan.tile_size];
  });
  kernel::Element own = result[0];
  for (Index plane = 1; plane < plan.planes; ++plane) {
    own = select(position >= plane * plan.tile_size, result[plane], own);
  }
  return {kernel::without_unused_values(builder.finish(plan.program.slots[2].binding(), own)), {0, 1}, {2}};
}

}  // namespace

Plan direct_plan(const Job& job, Arithmetic arithmetic, const device::Limits& limits, Index long_tile) {
  const bool is_f32 = traits_of(arithmetic).is_f32;
  if (is_f32 && job.iterations > max_f32_iterations) {
    fail(ErrorCode::unsupported, "{} counts at most {} iterations in f32, not {}; use the device cpu",
         limits.name, max_f32_iterations, job.iterations);
  }
  const Index planes = 1 + (!job.has_slopes()    ? 0
                            : job.is_quadratic() ? Quadratic::tangents
                                                 : Power<double>::tangents);
  const Index cost = planes * std::bit_width(static_cast<unsigned>(job.power - 1));
  Plan plan = blank_plan(job, is_f32 ? device::ElementType::c64 : device::ElementType::c128, planes,
                         std::min(max_steps_per_launch / cost, limits.max_loop_trips), limits, long_tile);
  plan.program.launches.push_back(!limits.compute ? raster_launch(job, plan)
                                  : is_f32        ? compute_launch<float>(job, plan)
                                                  : compute_launch<double>(job, plan));
  return plan;
}

}  // namespace argand::fractal::gpu
