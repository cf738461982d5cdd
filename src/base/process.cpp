#include "base/process.hpp"

#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstring>

#include "base/error.hpp"

namespace argand {

std::optional<std::string> sibling_program(const std::string& name) {
  std::string path(PATH_MAX, '\0');
  if (readlink("/proc/self/exe", path.data(), path.size()) < 0) return std::nullopt;
  path = path.substr(0, path.rfind('/') + 1) + name;
  return access(path.c_str(), F_OK) == 0 ? std::optional(path) : std::nullopt;
}

void become_program(const std::string& path, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), path);
  std::vector<char*> pointers;
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  execv(path.c_str(), pointers.data());
  fail(ErrorCode::io, "cannot start '{}': {}", path, std::strerror(errno));
}

}  // namespace argand
