// A job as plan.json and the files that it names, for `argand export` and for the JavaScript package.
#pragma once

#include "exported/passes.hpp"

namespace argand::exported {

/// The file that describes an export, and what its field `format` says.
inline constexpr const char* plan_file = "plan.json";
inline constexpr const char* plan_format = "argand-plan";

struct Plan {
  /// All of plan.json but its fields `test` and `files`.
  Json description;
  PassList list;
  /// See `TargetPlan`.
  std::string remark;
};

/// Throws `Error`, naming the limit, for a job that no GPU of the target could do.
Plan make_plan(const Target& target, const Job& job, std::optional<Index> max_texture_size);

}  // namespace argand::exported
