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

Context::~Context() {
  release_when_idle([this](const Driver& driver) { progress_.forget_finished(driver); });
  try {
    driver_.check_usable();
    driver_.DevicePrimaryCtxRelease(device_);
  } catch (const Error&) {
    // It goes with the process.
  }
}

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
    progress_.wait(driver_);
    release(driver_);
  } catch (const Error&) {
    // It goes with its context.
  }
}

Session::Session(const Context& context) : driver_(context.driver_) {
  driver_.check_usable();
  driver_.CtxPushCurrent(context.handle_);
  driver_.ThreadExchangeStreamCaptureMode.attempt(&mode_);
}

bool Session::is_capturing(Stream stream) const {
  CaptureStatus status = CaptureStatus::none;
  driver_.StreamIsCapturing(stream, &status);
  return status != CaptureStatus::none;
}

Session::~Session() {
  driver_.ThreadExchangeStreamCaptureMode.attempt(&mode_);
  CUctx_st* popped = nullptr;
  driver_.CtxPopCurrent.attempt(&popped);
}

}  // namespace argand::device::cuda
