#include "device/cuda/context.hpp"

#include <array>

#include "base/error.hpp"

namespace argand::device::cuda {

int gpu_count() {
  int count = 0;
  Driver::get().DeviceGetCount(&count);
  return count;
}

Context::Context(int ordinal) : ordinal_(ordinal) {
  if (const int count = gpu_count(); ordinal >= count)
    fail(ErrorCode::device_unavailable, "the CUDA driver lists {} GPU{}, numbered from 0", count,
         count == 1 ? "" : "s");
  driver_.DeviceGet(&device_, ordinal);
  driver_.DevicePrimaryCtxRetain(&handle_, device_);
}

Context::~Context() { driver_.DevicePrimaryCtxRelease.attempt(device_); }

int Context::attribute(DeviceAttribute which) const {
  int value = 0;
  driver_.DeviceGetAttribute(&value, which, device_);
  return value;
}

std::string Context::model() const {
  std::array<char, 256> name{};
  driver_.DeviceGetName(name.data(), name.size() - 1, device_);
  return name.data();
}

std::size_t Context::memory_bytes() const {
  std::size_t bytes = 0;
  driver_.DeviceTotalMem(&bytes, device_);
  return bytes;
}

void Context::release_when_idle(const std::function<void(const Driver&)>& release) const noexcept {
  try {
    const Session session(*this);
    driver_.CtxSynchronize();
    release(driver_);
  } catch (const Error&) {
    // It goes with its context.
  }
}

Session::~Session() {
  CUctx_st* popped = nullptr;
  driver_.CtxPopCurrent.attempt(&popped);
}

}  // namespace argand::device::cuda
