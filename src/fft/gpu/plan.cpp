#include "fft/gpu/plan.hpp"

#include <algorithm>

#include "fft/gpu/compute/plan.hpp"
#include "fft/gpu/raster/plan.hpp"
#include "fft/gpu/sums.hpp"

namespace argand::fft {
namespace {

constexpr int input_slot = 0;
constexpr int output_slot = 1;

/// The engines leave the means to the caller, as a third argument.
void compute_means_first(device::Program& program, const FusedProblem& problem) {
  const auto means = std::ranges::find(program.slots, algebra::means_table, &device::Slot::name);
  means->role = device::Slot::Role::scratch;
  const Loading& loading = problem.loading;
  const Index axis = problem.transform.axes[0];
  const std::vector<device::Launch> launches = launches_of(
      {input_slot, loading.shape, loading.strides, axis, static_cast<int>(means - program.slots.begin()),
       1 / static_cast<double>(loading.shape[axis])},
      program);
  program.launches.insert(program.launches.begin(), launches.begin(), launches.end());
}

void sum_rows_last(device::Program& program, const FusedProblem& problem) {
  device::Slot sums = program.slots[output_slot];
  sums.shape = problem.output_shape();
  program.slots[output_slot].role = device::Slot::Role::scratch;
  program.slots[output_slot].name = "rows";
  const Shape& shape = problem.storing.shape;
  for (device::Launch& launch :
       launches_of({output_slot, shape, row_major_strides(shape), 0, program.add(std::move(sums))}, program))
    program.launches.push_back(std::move(launch));
}

}  // namespace

device::Program gpu_program(const Recipe& recipe, const device::Limits& limits) {
  device::Program program = limits.compute ? compute::plan(recipe, limits) : raster::plan(recipe, limits);
  program.parameters = recipe.parameters;
  return program;
}

device::Program gpu_program(const FusedProblem& problem, const device::Limits& limits) {
  device::Program program = gpu_program(recipe_of(problem, limits), limits);
  if (problem.loading.removes_means) compute_means_first(program, problem);
  if (problem.storing.sums_rows) sum_rows_last(program, problem);
  return program;
}

ConvolutionProgram gpu_program(const ConvolutionProblem& problem, const device::Limits& limits) {
  const Precision precision = device::is_f64(problem.type) ? Precision::f64 : Precision::f32;
  const Arguments arguments{argument("signal", problem.type, problem.shape, precision, limits),
                            argument("result", problem.type, problem.result_shape, precision, limits)};
  check_array(limits, problem.type, problem.period);
  return limits.compute ? compute::plan(problem, arguments, limits)
                        : raster::plan(problem, arguments, limits);
}

}  // namespace argand::fft
