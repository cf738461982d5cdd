#pragma once

#include "device/cuda/driver.hpp"

namespace argand::device::cuda {

/// A share in a GPU's primary context, which is the one that the CUDA runtime and its users work in.
class Context {
 public:
  /// Throws `Error` if there is no GPU of that number.
  explicit Context(int ordinal);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  [[nodiscard]] int ordinal() const { return ordinal_; }
  [[nodiscard]] CUctx_st* handle() const { return handle_; }
  [[nodiscard]] int attribute(DeviceAttribute which) const;
  [[nodiscard]] std::string model() const;
  [[nodiscard]] std::size_t memory_bytes() const;

  /// Calls `release(driver)` once no queued work can be using what it frees. This waits for the whole
  /// context, since a caller's stream may be gone by now. Failures are dropped: the driver may have shut
  /// down.
  void release_when_idle(const std::function<void(const Driver&)>& release) const noexcept;

 private:
  friend class Session;

  const Driver& driver_ = Driver::get();
  int ordinal_;
  int device_ = 0;
  CUctx_st* handle_ = nullptr;
};

/// The one way to call what needs a context. While it lives the context is this thread's current one, and
/// afterwards the thread has again whichever it had.
class Session {
 public:
  explicit Session(const Context& context) : driver_(context.driver_) {
    driver_.CtxPushCurrent(context.handle_);
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const Driver* operator->() const { return &driver_; }

 private:
  const Driver& driver_;
};

/// Throws `Error` if the driver is missing.
int gpu_count();

}  // namespace argand::device::cuda
