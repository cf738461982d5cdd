#include "exported/plan.hpp"

#include "fft/names.hpp"

namespace argand::exported {
namespace {

/// The lowest whose runners cannot misread the plan. New fields alone do not raise it.
Index version_for(const Target& target, const Job& job) {
  return job.has_narrow_numbers() || (job.is_rgba && target.draws()) ? 2 : 1;
}

Json describe_job(const Job& job) {
  const fft::Problem& problem = job.transform.transform;
  Json json;
  json.add("kind", name_of(problem.kind))
      .add("inverse", job.transform.direction == fft::Direction::inverse)
      .add("shape", problem.shape)
      .add("axes", problem.axes)
      .add("norm", name_of(problem.norm));
  if (job.is_rgba) json.add("rgba", true);
  if (job.has_steps) json.add("steps", job.transform.describe());
  if (job.convolution) {
    json.add("convolution", Json()
                                .add("kernel_shape", job.convolution->kernel_shape)
                                .add("mode", name_in(fft::mode_names, job.convolution->mode))
                                .add("correlate", job.convolution->correlate));
  }
  return json;
}

}  // namespace

Plan make_plan(const Target& target, const Job& job, std::optional<Index> max_texture_size) {
  const TargetPlan planned = plan_for(target, job, max_texture_size);
  const fft::Direction direction = job.transform.direction;
  Plan plan{{},
            list_passes(target, planned,
                        {{"sign", direction == fft::Direction::inverse ? -1 : 1},
                         {"scale", static_cast<double>(job.transform.transform.scale(direction))}}),
            planned.remark};
  plan.description.add("format", plan_format)
      .add("version", version_for(target, job))
      .add("target", name_in(targets, target))
      .add("transform", describe_job(job))
      .add("needs", plan.list.needs);
  if (target.draws()) plan.description.add("vertex_shader", vertex_shader_file);
  plan.description.add("arrays", plan.list.arrays).add("passes", plan.list.passes);
  return plan;
}

}  // namespace argand::exported
