#pragma once

#include <hwy/targets.h>

#include <vector>

#include "argand/device.hpp"

namespace argand::test {

/// The CPU once for each instruction set that it has and that argand has kernels for, best first.
inline const std::vector<Device>& cpu_with_each_instruction_set() {
  static const std::vector<Device> all = [] {
    std::vector<Device> devices;
    const std::int64_t supported = hwy::SupportedTargets();
    const std::int64_t plain = HWY_SCALAR | HWY_EMU128;
    for (const std::int64_t best : {HWY_AVX3, HWY_AVX2, HWY_SSE4, HWY_NEON, HWY_EMU128}) {
      if (((supported | plain) & best) == 0) continue;
      hwy::SetSupportedTargetsForTest((supported | plain) & -best);
      const Device device = Device::open("cpu");
      // A build that leaves this set out falls back on the next.
      if (devices.empty() || device.description() != devices.back().description()) devices.push_back(device);
    }
    hwy::SetSupportedTargetsForTest(0);
    return devices;
  }();
  return all;
}

}  // namespace argand::test
