#include "base/os/places.hpp"

#include <mach-o/dyld.h>

#include <climits>

#include "base/os/process.hpp"
#include "base/os/shared_library.hpp"

namespace argand::os {

std::filesystem::path cache_folder() {
  const std::filesystem::path home = environment("HOME");
  return home.is_absolute() ? home / "Library/Caches" : "";
}

std::string library_file(const std::string& name, const std::string& version) {
  // The system has no EGL. ANGLE's libraries have no versions in their names.
  return name == "EGL" || name == "GLESv2" ? "lib" + name + ".dylib"
                                           : "lib" + name + "." + version + ".dylib";
}

std::optional<std::string> sibling_program(const std::string& name) {
  char own[PATH_MAX];
  std::uint32_t size = sizeof own;
  if (_NSGetExecutablePath(own, &size) != 0) return std::nullopt;
  std::error_code absent;
  const std::filesystem::path path = std::filesystem::canonical(own, absent).replace_filename(name);
  return std::filesystem::exists(path, absent) ? std::optional(path.string()) : std::nullopt;
}

}  // namespace argand::os
