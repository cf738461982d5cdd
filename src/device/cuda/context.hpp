#pragma once

#include "device/cuda/progress.hpp"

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

  [[nodiscard]] Progress& progress() const { return progress_; }

  /// Calls `release(driver)` once none of argand's queued work can be using what it frees. Failures are
  /// dropped: the driver may have shut down.
  void release_when_idle(const std::function<void(const Driver&)>& release) const noexcept;

 private:
  friend class Session;

  const Driver& driver_ = Driver::get();
  int ordinal_;
  int device_ = 0;
  CUctx_st* handle_ = nullptr;
  mutable Progress progress_;
};

/// The one way to call what needs a context. While it lives the context is this thread's current one, and
/// afterwards the thread has again whichever it had. Meanwhile the thread may allocate and free even if a
/// graph is being captured, since no captured work depends on that being replayed.
class Session {
 public:
  explicit Session(const Context& context);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const Driver* operator->() const { return &driver_; }
  const Driver& operator*() const { return driver_; }

  [[nodiscard]] bool is_capturing(Stream stream) const;

 private:
  const Driver& driver_;
  /// The thread's own, while the session lasts.
  CaptureMode mode_ = CaptureMode::relaxed;
};

/// Throws `Error` if the driver is missing.
int gpu_count();

}  // namespace argand::device::cuda
