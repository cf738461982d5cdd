// Plans for GPUs that are not at hand: each target stands for the least GPU that can do the transform.
#pragma once

#include <optional>

#include "cli/shell/option.hpp"
#include "device/program.hpp"
#include "fft/problem.hpp"

namespace argand::cli {

enum class ExportTarget { glsl_es100, glsl_es300, glsl_430 };

inline constexpr Named<ExportTarget> export_target_names[]{{"glsl-es100", ExportTarget::glsl_es100},
                                                           {"glsl-es300", ExportTarget::glsl_es300},
                                                           {"glsl-430", ExportTarget::glsl_430}};

/// Whether its passes draw into textures, in a browser, rather than run compute shaders.
bool is_web(ExportTarget target);

/// OpenGL ES 2 allows no less than its lowest value.
inline constexpr Option<WholeNumber> max_texture_size_option{
    {"--max-texture-size", "N", "Texels a side (default: 4096, or up to 16384 if the shape needs it)"},
    {.lowest = 64}};

struct TargetPlan {
  device::Limits limits;
  device::Program program;
  /// What it needs that not every GPU has, for the user; or empty.
  std::string remark{};
};

/// Throws `Error`, naming the limit, for a transform that no GPU of the target could do.
TargetPlan plan_for(ExportTarget target, const fft::Problem& problem, fft::Direction direction,
                    std::optional<Index> max_texture_size);

}  // namespace argand::cli
