// What `Executable` does around its launches on a GPU that has several queues, as CUDA has streams.
#pragma once

#include <cstdint>

#include "device/gpu_backend.hpp"

namespace argand::device {

/// Device memory that the caller lends for scratch. It is null if there is none.
struct Workspace {
  std::byte* data = nullptr;
  std::size_t bytes = 0;
};

/// One queue. It runs what any other queue of its GPU has compiled, on buffers that have a `device_data`.
class QueueBackend : public GpuBackend {
 public:
  /// Tells the queues of a GPU apart. It is never 0.
  [[nodiscard]] virtual std::uintptr_t queue_number() const = 0;
  [[nodiscard]] virtual Workspace workspace() const = 0;

  /// True while launches go into a graph, to be run later, and not into the queue.
  [[nodiscard]] virtual bool is_recording() const = 0;

  /// Notes that work has been queued, for `follow` and for whatever frees memory or kernels.
  virtual void mark_work() = 0;
  /// Makes later work wait for the marked work of another queue. The host does not wait.
  virtual void follow(std::uintptr_t queue) = 0;
};

}  // namespace argand::device
