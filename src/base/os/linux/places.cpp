#include "base/os/places.hpp"

#include "base/os/shared_library.hpp"

namespace argand::os {

// As the XDG Base Directory Specification has it.
std::filesystem::path cache_folder() {
  if (std::filesystem::path chosen = environment("XDG_CACHE_HOME"); chosen.is_absolute()) return chosen;
  const std::filesystem::path home = environment("HOME");
  return home.is_absolute() ? home / ".cache" : "";
}

std::string library_file(const std::string& name, const std::string& version) {
  return "lib" + name + ".so." + version;
}

}  // namespace argand::os
