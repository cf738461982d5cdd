// Where NVIDIA's libraries are installed, other than the driver's own.
#pragma once

#include <string>
#include <vector>

namespace argand::device::cuda {

/// The bare `file`, for the system's loader to find; then each copy in a toolkit, a conda environment or a
/// Python environment. `package` is its folder in pip's packages for CUDA 12, such as "cufft".
std::vector<std::string> library_candidates(const std::string& file, const std::string& package);

/// Only $ARGAND_NVRTC if that is set; else the candidates of each major version, newest first.
std::vector<std::string> nvrtc_candidates(int newest, int oldest);

/// NVRTC asks the system's loader for a second library, which fails in a folder that the loader does not
/// search, unless that library is loaded already.
void load_nvrtc_builtins(const std::string& nvrtc_file, const std::string& version);

}  // namespace argand::device::cuda
