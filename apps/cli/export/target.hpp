// Plans for GPUs that are not at hand: each target stands for the least GPU that can do the transform.
#pragma once

#include <array>
#include <optional>

#include "device/program.hpp"
#include "fft/problem.hpp"

namespace argand::cli {

enum class ExportTarget { glsl_es100, glsl_es300, glsl_430 };

inline constexpr std::array<std::string_view, 3> export_target_names{"glsl-es100", "glsl-es300", "glsl-430"};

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
