// NVIDIA's own compiler as the judge of printed CUDA. It needs no GPU.
#pragma once

#include <gtest/gtest.h>

#include "argand/error.hpp"
#include "device/cuda/compiler.hpp"
#include "device/limits.hpp"
#include "kernel/print/cuda.hpp"
#include "support/devices.hpp"

namespace argand::test {

/// A T4, which is sm_75.
inline device::Limits turing_limits() {
  device::Limits limits = device::h100_limits();
  limits.name = "T4";
  limits.compute->shared_bytes = 64 << 10;
  limits.compute->processors = 40;
  return limits;
}

/// A fixture for tests that need NVRTC. Without it they are skipped, or fail where CI=true.
class WithNvrtc : public testing::Test {
 protected:
  void SetUp() override {
    if (!device::is_built("cuda")) GTEST_SKIP() << "this build leaves out cuda";
    try {
      compile(75, "");
    } catch (const Error& error) {
      skip_outside_ci(error.what());
    }
  }

  /// `capability` is 90 for sm_90. A kernel fails if it keeps anything in local memory.
  static testing::AssertionResult compiles_without_spills(const kernel::Kernel& kernel, int capability,
                                                          const kernel::CudaOptions& options = {}) {
    const std::string log = compile(capability, print_cuda(kernel, options));
    const bool is_clean =
        log.find(" 0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads") != std::string::npos;
    return testing::AssertionResult(is_clean) << kernel.name << " for sm_" << capability << ":\n"
                                              << log.substr(std::min(log.find("ptxas"), log.size()));
  }

 private:
  /// Returns the compiler's log.
#ifdef ARGAND_WITHOUT_CUDA
  static std::string compile(int /*capability*/, const std::string& /*source*/) { return ""; }
#else
  static std::string compile(int capability, const std::string& source) {
    return device::cuda::Compiler(capability, {13'990}).compile(source).log;
  }
#endif
};

}  // namespace argand::test
