#pragma once

#include <map>
#include <mutex>

#include "device/cuda/driver.hpp"

namespace argand::device::cuda {

/// How far argand's work has come on each stream of a context, as an event after its last launch. Waiting for
/// these, and not for the whole context, leaves other threads' graph captures alone, and works even if a
/// stream has been destroyed. Each call needs a `Session`.
class Progress {
 public:
  void mark(const Driver& driver, Stream stream);
  /// Makes `follower` wait for the last mark on `leader`.
  void order(const Driver& driver, Stream leader, Stream follower);
  void wait(const Driver& driver);
  /// Destroys the events that have been reached.
  void forget_finished(const Driver& driver);

 private:
  std::recursive_mutex turn_;
  std::map<Stream, CUevent_st*> events_;
};

}  // namespace argand::device::cuda
