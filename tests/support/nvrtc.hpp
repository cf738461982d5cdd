// NVIDIA's own compiler as the judge of printed CUDA. It needs no GPU.
#pragma once

#include <gtest/gtest.h>

#include "argand/error.hpp"
#include "device/cuda/compiler.hpp"
#include "device/limits.hpp"
#include "kernel/cuda.hpp"

namespace argand::test {

/// A T4, which is sm_75.
inline device::Limits turing_limits() {
  device::Limits limits = device::h100_limits();
  limits.name = "T4";
  limits.compute->shared_bytes = 64 << 10;
  limits.compute->processors = 40;
  return limits;
}

/// A fixture for tests that need NVRTC. They are skipped without it, in CI too.
class WithNvrtc : public testing::Test {
 protected:
  void SetUp() override {
    try {
      compiler_for(75);
    } catch (const Error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  /// `capability` is 90 for sm_90. A kernel fails if it keeps anything in local memory.
  static testing::AssertionResult compiles_without_spills(const kernel::Kernel& kernel, int capability,
                                                          const kernel::CudaOptions& options = {}) {
    const std::string log = compiler_for(capability).compile(print_cuda(kernel, options)).log;
    const bool is_clean =
        log.find(" 0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads") != std::string::npos;
    return testing::AssertionResult(is_clean) << kernel.name << " for sm_" << capability << ":\n"
                                              << log.substr(std::min(log.find("ptxas"), log.size()));
  }

 private:
  static device::cuda::Compiler compiler_for(int capability) { return {capability, {13'990}}; }
};

}  // namespace argand::test
