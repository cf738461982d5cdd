#include "base/os/places.hpp"

#include "base/os/windows/api.hpp"

namespace argand::os {
namespace {

namespace fs = std::filesystem;

Folders folders_in(const fs::path& parent) {
  Folders folders;
  std::error_code absent;
  for (fs::directory_iterator entry(parent, absent), end; !absent && entry != end; entry.increment(absent))
    folders.push_back(entry->path());
  return folders;
}

}  // namespace

std::string environment(const char* name) {
  const std::wstring key = wide(name);
  std::wstring value(GetEnvironmentVariableW(key.c_str(), nullptr, 0), L'\0');
  value.resize(GetEnvironmentVariableW(key.c_str(), value.data(), static_cast<DWORD>(value.size())));
  return utf8_of(value);
}

fs::path cache_folder() { return path_named(environment("LOCALAPPDATA")); }

// Each version has a folder of its own.
Folders vendor_folders(const std::string& name) {
  return folders_in(path_named(environment("ProgramFiles")) / "NVIDIA GPU Computing Toolkit" / name);
}

// In turn: CUDA 12 and its packages for pip, CUDA 13, its packages for pip, and conda.
Folders library_folders(const fs::path& prefix) {
  return {prefix / "bin", prefix / "bin" / "x64", prefix / "bin" / "x86_64", prefix / "Library" / "bin"};
}

Folders python_package_folders() {
  Folders folders;
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
    folders.push_back(path_named(environment(variable)) / "Lib" / "site-packages");
  const std::string programs = environment("PATH");
  for (const std::string_view name : split(programs, ';')) {
    std::error_code absent;
    if (fs::is_regular_file(path_named(name) / "python.exe", absent))
      folders.push_back(path_named(name) / "Lib" / "site-packages");
  }
  for (const fs::path& version : folders_in(path_named(environment("APPDATA")) / "Python"))
    folders.push_back(version / "site-packages");
  return folders;
}

}  // namespace argand::os
