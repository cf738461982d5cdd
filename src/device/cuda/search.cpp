#include "device/cuda/search.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/shared_library.hpp"
#include "base/text.hpp"

namespace argand::device::cuda {
namespace {

namespace fs = std::filesystem;

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_file(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent);
}

/// The folders that pip installs into: the one that may hold argand itself, then those of the active
/// environments, of each Python on the PATH, of the user and of the system.
std::vector<fs::path> package_folders() {
  std::vector<fs::path> prefixes{environment("VIRTUAL_ENV"), environment("CONDA_PREFIX")};
  const std::string programs = environment("PATH");
  for (const fs::path folder : split(programs, ':')) {
    if (is_file(folder / "python3")) prefixes.push_back(folder / "..");
  }
  prefixes.insert(prefixes.end(), {fs::path(environment("HOME")) / ".local", "/usr/local"});

  std::vector<fs::path> folders{fs::path(own_binary()).parent_path().parent_path()};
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

}  // namespace

std::vector<std::string> library_candidates(const std::string& file, const std::string& package) {
  std::vector<fs::path> folders;
  for (const fs::path toolkit :
       {environment("CUDA_HOME"), environment("CUDA_PATH"), environment("CONDA_PREFIX"),
        std::string("/usr/local/cuda"), std::string("/opt/cuda")}) {
    folders.insert(folders.end(), {toolkit / "lib64", toolkit / "lib"});
  }
  for (const fs::path& packages : package_folders())
    folders.insert(folders.end(), {packages / "nvidia/cu13/lib", packages / "nvidia" / package / "lib"});

  std::vector<std::string> candidates{file};
  for (const fs::path& folder : folders) {
    // A relative folder would load code from wherever the program happens to run.
    if (folder.is_absolute() && is_file(folder / file)) candidates.push_back(folder / file);
  }
  return candidates;
}

std::vector<std::string> nvrtc_candidates(int newest_major, int oldest_major) {
  if (std::string chosen = environment("ARGAND_NVRTC"); !chosen.empty()) return {std::move(chosen)};
  std::vector<std::string> candidates;
  for (int major = newest_major; major >= oldest_major; --major) {
    std::ranges::move(library_candidates("libnvrtc.so." + std::to_string(major), "cuda_nvrtc"),
                      std::back_inserter(candidates));
  }
  return candidates;
}

void load_nvrtc_builtins(const std::string& nvrtc_file, const std::string& version) {
  const fs::path builtins = fs::path(nvrtc_file).replace_filename("libnvrtc-builtins.so." + version);
  if (builtins.has_parent_path() && is_file(builtins)) [[maybe_unused]]
    const SharedLibrary loaded(builtins);
}

}  // namespace argand::device::cuda
