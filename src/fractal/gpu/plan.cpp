#include "fractal/gpu/plan.hpp"

namespace argand::fractal::gpu {
namespace {

/// With a few hundred steps, this bounds a launch to about 10^9 operations: well under a second on a small
/// GPU.
constexpr Index usual_tile_size = 1 << 18;
/// A large GPU needs more to fill it.
constexpr Index samples_per_processor = 1 << 13;
constexpr Index group_size = 64;

}  // namespace

Plan plan(const Job& job, Arithmetic arithmetic, const Reference* reference, const device::Limits& limits,
          Index long_tile) {
  return traits_of(arithmetic).perturbs ? deep_plan(job, *reference, limits, long_tile)
                                        : direct_plan(job, arithmetic, limits, long_tile);
}

std::array<double, 9> parameters_of(const Job& job, Index done, Index steps) {
  return {job.constant.real(),
          job.constant.imag(),
          job.escape_radius * job.escape_radius,
          narrow(job.spacing).real(),
          job.spacing.real,
          job.spacing.exponent,
          static_cast<double>(job.iterations),
          static_cast<double>(done),
          static_cast<double>(steps)};
}

Plan blank_plan(const Job& job, device::ElementType type, Index planes, Index steps,
                const device::Limits& limits, Index long_tile) {
  Index most = max_elements(limits, type);
  Index wanted = std::max(usual_tile_size, round_up(long_tile, group_size));
  if (limits.compute) {
    most =
        std::min(most, limits.compute->max_binding_bytes / static_cast<Index>(device::element_bytes(type)));
    wanted = std::max(wanted, limits.compute->processors * samples_per_processor);
  }
  // Equal tiles that overhang the picture as little as they can, in whole groups.
  const Index samples = job.rows * job.columns;
  const Index largest = std::min(wanted, most / planes) / group_size * group_size;
  const Index tile_size = round_up(divide_up(samples, divide_up(samples, largest)), group_size);

  device::Program program{.parameters = {"constant.real", "constant.imag", "bound", "spacing",
                                         "spacing.mantissa", "spacing.exponent", "iterations", "steps done",
                                         "steps"}};
  using Role = device::Slot::Role;
  program.add({Role::argument, "points", type, {tile_size}});
  program.add({Role::argument, "state", type, {planes * tile_size}});
  if (!limits.compute) program.add({Role::argument, "next state", type, {planes * tile_size}});
  return {std::move(program), tile_size, planes, steps};
}

kernel::Groups groups_of(const Plan& plan) {
  return {.count = plan.tile_size / group_size, .threads = group_size};
}

}  // namespace argand::fractal::gpu
