#include "base/os/process.hpp"

#include <unistd.h>

#include <climits>

namespace argand::os {

std::optional<std::string> sibling_program(const std::string& name) {
  std::string path(PATH_MAX, '\0');
  if (readlink("/proc/self/exe", path.data(), path.size()) < 0) return std::nullopt;
  path = path.substr(0, path.rfind('/') + 1) + name;
  return access(path.c_str(), F_OK) == 0 ? std::optional(path) : std::nullopt;
}

}  // namespace argand::os
