// What the tests of the CUDA device share.
#pragma once

#include "argand/cuda.hpp"
#include "device/cuda/backend.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "support/reference_fft.hpp"

namespace argand::test {

using Complex = std::complex<float>;
using Values = std::vector<Complex>;

/// One of the driver's functions that argand itself never calls.
template <class... Arguments>
int call_driver(const char* name, Arguments... arguments) {
  return reinterpret_cast<int (*)(Arguments...)>(os::SharedLibrary("libcuda.so.1").symbol(name))(
      arguments...);
}

inline const device::cuda::Context& context_of(const Device& gpu) {
  return *device::cuda::CudaBackend::of(gpu).gpu()->context();
}

inline std::shared_ptr<CUstream_st> non_blocking_stream(const Device& gpu) {
  const device::cuda::Session session(context_of(gpu));
  cuda::Stream stream = nullptr;
  EXPECT_EQ(call_driver("cuStreamCreate", &stream, 1U), 0);
  return {stream, [gpu](cuda::Stream made) {
            const device::cuda::Session again(context_of(gpu));
            EXPECT_EQ(call_driver("cuStreamDestroy_v2", made), 0);
          }};
}

inline testing::AssertionResult is_spectrum_of(const Values& signal, const Values& spectrum) {
  const double error =
      relative_error(spectrum, reference_sums(widen(signal), {std::ssize(signal)}, {}, false));
  return testing::AssertionResult(error < 3e-7) << error;
}

inline bool is_on_stand_in() { return environment("ARGAND_TEST_DRIVER") == "Stand-in"; }

}  // namespace argand::test
