// A program as the arrays and passes of plan.json, which docs/reference/export.md specifies.
#pragma once

#include <map>

#include "cli/export/folder.hpp"
#include "cli/shell/json.hpp"
#include "device/program.hpp"

namespace argand::cli {

struct PassList {
  /// What the export asks of a GPU.
  Json needs;
  std::vector<Json> arrays;
  std::vector<Json> passes;
  /// The shaders and the tables.
  Files files;
};

/// The partner of every fragment shader, among `PassList::files`.
inline constexpr const char* vertex_shader_file = "square.vert";

/// `parameters` has a value for each of the program's.
PassList list_passes(const device::Program& program, const device::Limits& limits,
                     const std::map<std::string, double>& parameters);

}  // namespace argand::cli
