#include "device/fork_guard.hpp"

#include "base/error.hpp"
#include "base/os/process.hpp"

namespace argand::device {
namespace {

/// Between the first process and this one. It changes only while a child has a single thread.
int fork_count = 0;

}  // namespace

ForkGuard::ForkGuard() : forks_(fork_count) {
  [[maybe_unused]] static const bool is_counting = (os::in_forked_children([] { ++fork_count; }), true);
}

bool ForkGuard::is_inherited() const { return forks_ != fork_count; }

void ForkGuard::check(std::string_view driver) const {
  if (!is_inherited()) return;
  fail(ErrorCode::device_unavailable,
       "this process was forked after {} had started, and cannot use it; start it anew, as multiprocessing's "
       "'spawn' does",
       driver);
}

}  // namespace argand::device
