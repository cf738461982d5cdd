#include "cli/export/target.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "fft/gpu/plan.hpp"

namespace argand::cli {
namespace {

using device::Limits;

/// Nearly every phone has the first, and every desktop GPU the last.
constexpr std::array<Index, 3> texture_sizes{4096, 8192, 16384};

kernel::Dialect dialect_of(ExportTarget target) {
  switch (target) {
    case ExportTarget::glsl_es100:
      return kernel::Dialect::es100;
    case ExportTarget::glsl_es300:
      return kernel::Dialect::es300;
    case ExportTarget::glsl_430:
      return kernel::Dialect::glsl430;
  }
  __builtin_unreachable();
}

Limits raster_limits(ExportTarget target, Index texture_size) {
  return {.name = fmt::format("{} with textures of {} texels a side", name_in(export_target_names, target),
                              texture_size),
          .dialect = dialect_of(target),
          .packed = target == ExportTarget::glsl_es100,
          .max_texture_size = texture_size};
}

/// The least that OpenGL 4.5 allows, but for the size of a storage block.
Limits compute_limits(ExportTarget target, Index block_bytes) {
  return {.name = std::string(name_in(export_target_names, target)),
          .dialect = dialect_of(target),
          .compute = device::ComputeLimits{.max_threads = 1024,
                                           .shared_bytes = 32 << 10,
                                           .max_binding_bytes = block_bytes,
                                           .max_bindings = 8,
                                           .has_f64 = true}};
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
std::vector<Limits> candidates(ExportTarget target, const fft::Problem& problem) {
  if (!is_web(target)) {
    const device::ComputeLimits least;
    return {compute_limits(target, least.max_binding_bytes), compute_limits(target, least.max_buffer_bytes)};
  }
  std::vector<Limits> list;
  for (const Index size : texture_sizes) list.push_back(raster_limits(target, size));
  if (keeps_rows(list.back(), problem))
    std::erase_if(list, [&](const Limits& limits) { return !keeps_rows(limits, problem); });
  return list;
}

std::string remark_on(const Limits& limits) {
  if (limits.compute) {
    if (limits.compute->max_binding_bytes == device::ComputeLimits().max_binding_bytes) return "";
    return "this needs storage blocks above 128 MiB, which not every GPU has";
  }
  if (limits.max_texture_size == texture_sizes[0]) return "";
  return fmt::format("this needs textures above {} texels a side, which not every GPU has; see {}",
                     limits.max_texture_size / 2, max_texture_size_option.name);
}

}  // namespace

bool is_web(ExportTarget target) {
  switch (target) {
    case ExportTarget::glsl_es100:
    case ExportTarget::glsl_es300:
      return true;
    case ExportTarget::glsl_430:
      return false;
  }
  __builtin_unreachable();
}

TargetPlan plan_for(ExportTarget target, const fft::Problem& problem, fft::Direction direction,
                    std::optional<Index> max_texture_size) {
  if (max_texture_size) {
    const Limits limits = raster_limits(target, *max_texture_size);
    return {limits, fft::gpu_program({problem, direction}, limits)};
  }
  const std::vector<Limits> list = candidates(target, problem);
  for (auto limits = list.begin();; ++limits) {
    try {
      return {*limits, fft::gpu_program({problem, direction}, *limits), remark_on(*limits)};
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unsupported || limits + 1 == list.end()) throw;
    }
  }
}

}  // namespace argand::cli
