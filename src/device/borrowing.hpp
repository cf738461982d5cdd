// What `Executable` does around its launches for a device that shares a context and memory with the caller.
#pragma once

#include <functional>

#include "device/gpu_backend.hpp"

namespace argand::device {

/// A back end whose launches need a context to be set up.
class ContextBackend : public GpuBackend {
 public:
  /// Calls `launches`, with the context set up once for all of them.
  virtual void enclose(const std::function<void()>& launches) = 0;
};

/// Memory that may be the caller's, who can change it between runs.
class BorrowableBuffer : public Buffer {
 public:
  /// Checks it, and returns what kernels use in its place until the end of `enclose`.
  virtual Buffer& acquire(bool is_read) = 0;

  /// Makes what kernels have written there visible to the caller.
  virtual void publish() = 0;
};

}  // namespace argand::device
