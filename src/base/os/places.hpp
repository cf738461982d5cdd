// Where the system keeps things. A folder that is named here need not exist.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace argand::os {

using Folders = std::vector<std::filesystem::path>;

/// The environment variable's value; empty if it is not set.
std::string environment(const char* name);

/// Where the user's programs keep their caches; empty if there is no such place.
std::filesystem::path cache_folder();

/// Where a vendor's installer puts the software of that name.
Folders vendor_folders(const std::string& name);

/// Where software that is installed in `prefix` has its shared libraries.
Folders library_folders(const std::filesystem::path& prefix);

/// The folders that pip installs into: those of the active environments, of each Python on the PATH, of the
/// user and of the system.
Folders python_package_folders();

}  // namespace argand::os
