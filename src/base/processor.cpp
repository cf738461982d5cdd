#include "base/processor.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace argand {

std::string processor_name() {
  std::ifstream listing("/proc/cpuinfo");
  for (std::string line; std::getline(listing, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "CPU";
}

bool may_have_gpu() {
  // The graphics stack of Linux, then the drivers that bypass it: NVIDIA's, WSL's, Arm's and Vivante's.
  return std::ranges::any_of(
      std::array{"/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0", "/dev/galcore"},
      [](const char* node) { return access(node, F_OK) == 0; });
}

}  // namespace argand
