#include "cufft.hpp"

#include "base/error.hpp"
#include "device/cuda/search.hpp"

namespace argand::bench {
namespace {

os::SharedLibrary load(device::cuda::Version driver) {
  std::string reason;
  // cuFFT's own version is one behind CUDA's.
  for (int major = std::min(driver.major_part(), 13) - 1; major >= 11; --major) {
    for (const std::string& file :
         device::cuda::library_candidates(os::library_file("cufft", std::to_string(major)), "cufft")) {
      try {
        return os::SharedLibrary(file);
      } catch (const Error& error) {
        if (reason.empty()) reason = error.what();
      }
    }
  }
  throw Error(ErrorCode::device_unavailable, reason);
}

}  // namespace

Cufft::Cufft(device::cuda::Version driver)
    : library_(load(driver)), thrower_([](const char* name, device::cuda::Status status) {
        fail(ErrorCode::device_failure, "{} failed with status {}", name, status);
      }) {}

CufftPlan::CufftPlan(const Cufft& cufft, const Shape& shape, CufftType type) : cufft_(cufft), type_(type) {
  std::vector<int> lengths(shape.begin() + 1, shape.end());
  cufft.PlanMany(&handle_, static_cast<int>(lengths.size()), lengths.data(), nullptr, 1, 0, nullptr, 1, 0,
                 type, static_cast<int>(shape[0]));
}

void CufftPlan::run(void* input, void* output, int sign) const {
  if (type_ == CufftType::c2c) cufft_.ExecC2C(handle_, input, output, sign);
  if (type_ == CufftType::z2z) cufft_.ExecZ2Z(handle_, input, output, sign);
  if (type_ == CufftType::r2c) cufft_.ExecR2C(handle_, input, output);
}

}  // namespace argand::bench
