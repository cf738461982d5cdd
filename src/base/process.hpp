#pragma once

#include <optional>
#include <string>
#include <vector>

namespace argand {

/// The path of the program of that name in the running program's folder, if there is one.
std::optional<std::string> sibling_program(const std::string& name);

/// Replaces this process. It only ever comes back by throwing `Error`.
[[noreturn]] void become_program(const std::string& path, std::vector<std::string> arguments);

}  // namespace argand
