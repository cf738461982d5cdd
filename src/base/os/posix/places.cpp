#include "base/os/places.hpp"

#include <cstdlib>

#include "base/text.hpp"

namespace argand::os {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Folders vendor_folders(const std::string& name) { return {"/usr/local/" + name, "/opt/" + name}; }

Folders library_folders(const std::filesystem::path& prefix) { return {prefix / "lib64", prefix / "lib"}; }

Folders python_package_folders() {
  namespace fs = std::filesystem;
  Folders prefixes{environment("VIRTUAL_ENV"), environment("CONDA_PREFIX")};
  const std::string programs = environment("PATH");
  for (const fs::path folder : split(programs, ':')) {
    std::error_code absent;
    if (fs::is_regular_file(folder / "python3", absent)) prefixes.push_back(folder / "..");
  }
  prefixes.insert(prefixes.end(), {fs::path(environment("HOME")) / ".local", "/usr/local"});

  Folders folders;
  for (const fs::path& prefix : prefixes) {
    if (!prefix.is_absolute()) continue;
    std::error_code absent;
    for (fs::directory_iterator entry(prefix / "lib", absent), end; !absent && entry != end;
         entry.increment(absent)) {
      if (!entry->path().filename().string().starts_with("python3")) continue;
      folders.insert(folders.end(), {entry->path() / "site-packages", entry->path() / "dist-packages"});
    }
  }
  return folders;
}

}  // namespace argand::os
