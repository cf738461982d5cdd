// cuFFT, loaded at run time from wherever the machine has it.
#pragma once

#include "base/shape.hpp"
#include "device/cuda/driver.hpp"

namespace argand::bench {

enum class CufftType { c2c = 0x29, r2c = 0x2a, z2z = 0x69 };
inline constexpr int cufft_forward = -1, cufft_inverse = 1;

#define ARGAND_CUFFT_FUNCTIONS(X)                                              \
  X(PlanMany, int*, int, int*, int*, int, int, int*, int, int, CufftType, int) \
  X(Destroy, int)                                                              \
  X(ExecC2C, int, void*, void*, int)                                           \
  X(ExecZ2Z, int, void*, void*, int)                                           \
  X(ExecR2C, int, void*, void*)

class Cufft {
  os::SharedLibrary library_;
  device::cuda::Thrower thrower_;

 public:
  /// The one for this driver. Throws `Error` if there is none.
  explicit Cufft(device::cuda::Version driver);
  Cufft(const Cufft&) = delete;
  Cufft& operator=(const Cufft&) = delete;

#define ARGAND_DECLARE(name, ...) \
  device::cuda::Function<__VA_ARGS__> name = {library_, "cufft" #name, thrower_};
  ARGAND_CUFFT_FUNCTIONS(ARGAND_DECLARE)
#undef ARGAND_DECLARE
};

/// It works in the thread's current context, on the legacy default stream.
class CufftPlan {
 public:
  /// The first axis of `shape` is the batch.
  CufftPlan(const Cufft& cufft, const Shape& shape, CufftType type);
  CufftPlan(const CufftPlan&) = delete;
  CufftPlan& operator=(const CufftPlan&) = delete;
  ~CufftPlan() { cufft_.Destroy.attempt(handle_); }

  void run(void* input, void* output, int sign = cufft_forward) const;

 private:
  const Cufft& cufft_;
  CufftType type_;
  int handle_ = 0;
};

}  // namespace argand::bench
