// A program as the arrays and passes of plan.json, which docs/reference/export.md specifies.
#pragma once

#include <map>

#include "exported/target.hpp"
#include "json/json.hpp"

namespace argand::exported {

/// The contents of files, by their names.
using Files = std::map<std::string, std::string>;

template <class T>
std::string file_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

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
PassList list_passes(const Target& target, const TargetPlan& plan,
                     const std::map<std::string, double>& parameters);

}  // namespace argand::exported
