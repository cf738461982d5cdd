#include "device/cuda/search.hpp"

#include "base/os/places.hpp"
#include "base/os/shared_library.hpp"
#include "base/text.hpp"

namespace argand::device::cuda {
namespace {

bool is_file(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::is_regular_file(path, absent);
}

/// The folders that may hold a toolkit, or one of pip's packages of its parts.
os::Folders installations(const std::string& package) {
  os::Folders found;
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"})
    found.push_back(path_named(os::environment(variable)));
  for (const std::filesystem::path& toolkit : os::vendor_folders("cuda")) found.push_back(toolkit);

  os::Folders sites = os::python_package_folders();
  // The first is the one that holds argand itself, if this is the Python package.
  sites.insert(sites.begin(), path_named(os::own_binary()).parent_path().parent_path());
  for (const std::filesystem::path& site : sites)
    found.insert(found.end(), {site / "nvidia/cu13", site / "nvidia" / package});
  return found;
}

}  // namespace

std::vector<std::string> library_candidates(const std::string& file, const std::string& package) {
  std::vector<std::string> candidates{file};
  for (const std::filesystem::path& prefix : installations(package)) {
    if (!prefix.is_absolute()) continue;  // It would load code from wherever the program happens to run.
    for (const std::filesystem::path& folder : os::library_folders(prefix)) {
      if (is_file(folder / file)) candidates.push_back(utf8_of(folder / file));
    }
  }
  return candidates;
}

std::vector<std::string> nvrtc_candidates(int newest, int oldest) {
  if (std::string chosen = os::environment("ARGAND_NVRTC"); !chosen.empty()) return {std::move(chosen)};
  std::vector<std::string> candidates;
  for (int major = newest; major >= oldest; --major) {
    for (std::string& candidate :
         library_candidates(os::library_file("nvrtc", std::to_string(major)), "cuda_nvrtc"))
      candidates.push_back(std::move(candidate));
  }
  return candidates;
}

void load_nvrtc_builtins(const std::string& nvrtc_file, const std::string& version) {
  const std::filesystem::path builtins =
      path_named(nvrtc_file).replace_filename(os::library_file("nvrtc-builtins", version));
  if (!builtins.has_parent_path() || !is_file(builtins)) return;
  [[maybe_unused]] const os::SharedLibrary loaded(utf8_of(builtins));
}

}  // namespace argand::device::cuda
