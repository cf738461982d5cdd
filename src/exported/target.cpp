#include "exported/target.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "fft/gpu/plan.hpp"

namespace argand::exported {
namespace {

using device::Limits;

/// Nearly every phone has the first, and every desktop GPU the last.
constexpr std::array<Index, 3> texture_sizes{4096, 8192, 16384};

Limits raster_limits(const Target& target, Index texture_size) {
  return {.name = fmt::format("{} with textures of {} texels a side", name_in(targets, target), texture_size),
          .dialect = target.dialect,
          .packed = target.dialect == kernel::Dialect::es100,
          .max_texture_size = texture_size};
}

Limits compute_limits(const Target& target, Index block_bytes) {
  device::ComputeLimits limits{.max_threads = target.threads,
                               .shared_bytes = target.shared_bytes,
                               .max_binding_bytes = block_bytes,
                               .max_bindings = target.buffers,
                               .has_f64 = target.has_f64()};
  if (target.standalone) limits.max_buffer_bytes = block_bytes;  // It binds whole buffers.
  return {.name = std::string(name_in(targets, target)), .dialect = target.dialect, .compute = limits};
}

/// True if the rows of the signal and the spectrum are rows of their textures, as the caller's shaders
/// expect.
bool keeps_rows(const Limits& limits, const fft::Problem& problem) {
  const auto fits = [&](device::ElementType type, const Shape& shape) {
    const Index texels = shape.back() * kernel::texels_per_element(device::is_complex(type), limits.packed);
    return std::max(texels, element_count(shape) / shape.back()) <= limits.max_texture_size;
  };
  return problem.shape.size() > 1 && fits(problem.signal_type(), problem.shape) &&
         fits(problem.spectrum_type(), problem.spectrum_shape);
}

/// The GPUs to try, from the commonest on.
std::vector<Limits> candidates(const Target& target, const Job& job) {
  if (!target.draws()) {
    const device::ComputeLimits least;
    return {compute_limits(target, least.max_binding_bytes), compute_limits(target, least.max_buffer_bytes)};
  }
  const fft::Problem& problem = job.transform.transform;
  std::vector<Limits> list;
  for (const Index size : texture_sizes) list.push_back(raster_limits(target, size));
  if (!job.is_rgba && keeps_rows(list.back(), problem))
    std::erase_if(list, [&](const Limits& limits) { return !keeps_rows(limits, problem); });
  return list;
}

std::string remark_on(const Limits& limits) {
  if (limits.compute) {
    if (limits.compute->max_binding_bytes == device::ComputeLimits().max_binding_bytes) return "";
    return "this needs storage blocks above 128 MiB, which not every GPU has";
  }
  if (limits.max_texture_size == texture_sizes[0]) return "";
  return fmt::format(
      "this needs textures above {} texels a side, which not every GPU has; see --max-texture-size",
      limits.max_texture_size / 2);
}

/// The kernel's spectrum becomes a table.
device::Program convolution_program(const Job& job, const Limits& limits) {
  auto [program, layout] = gpu_program(*job.convolution, limits);
  device::Slot& response = *std::ranges::find(program.slots, fft::response_table, &device::Slot::name);
  response.role = device::Slot::Role::table;
  response.contents =
      device::Slot::table("", response_of(*job.convolution, layout, job.taps), *response.storage).contents;
  return std::move(program);
}

device::Program program_for(const Job& job, const Limits& limits) {
  device::Program program =
      job.convolution ? convolution_program(job, limits) : gpu_program(job.transform, limits);
  for (device::Slot& side : std::span(program.slots).first(2)) {
    side.ends_in_channels = job.is_rgba;
    if (!limits.compute) texture_grid(limits, side);
  }
  return program;
}

}  // namespace

TargetPlan plan_for(const Target& target, const Job& job, std::optional<Index> max_texture_size) {
  if (target.draws() && job.has_narrow_numbers()) {
    fail(ErrorCode::unsupported,
         "{} reads and writes textures, whose own formats may be narrow; leave the types out",
         name_in(targets, target));
  }
  if (job.is_rgba && target.dialect == kernel::Dialect::es100)
    fail(ErrorCode::unsupported,
         "glsl-es100 takes a whole texel for each float; RGBA pictures need WebGL 2 and glsl-es300");
  if (max_texture_size) {
    const Limits limits = raster_limits(target, *max_texture_size);
    return {limits, program_for(job, limits)};
  }
  const std::vector<Limits> list = candidates(target, job);
  for (auto limits = list.begin();; ++limits) {
    try {
      return {*limits, program_for(job, *limits), remark_on(*limits)};
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unsupported || limits + 1 == list.end()) throw;
    }
  }
}

}  // namespace argand::exported
