#include "device/cuda/progress.hpp"

namespace argand::device::cuda {
namespace {

/// A program that makes a stream for each job would otherwise collect events without end.
constexpr std::size_t most_idle_events = 64;

}  // namespace

void Progress::mark(const Driver& driver, Stream stream) {
  const std::scoped_lock lock(turn_);
  auto found = events_.find(stream);
  if (found == events_.end()) {
    if (events_.size() >= most_idle_events) forget_finished(driver);
    CUevent_st* event = nullptr;
    driver.EventCreate(&event, event_without_timing);
    found = events_.emplace(stream, event).first;
  }
  driver.EventRecord(found->second, stream);
}

void Progress::order(const Driver& driver, Stream leader, Stream follower) {
  const std::scoped_lock lock(turn_);
  if (const auto found = events_.find(leader); found != events_.end())
    driver.StreamWaitEvent(follower, found->second, 0);
}

void Progress::wait(const Driver& driver) {
  const std::scoped_lock lock(turn_);
  // After a fault in a kernel this fails, but then nothing runs any more.
  for (const auto& [stream, event] : events_) driver.EventSynchronize.attempt(event);
}

void Progress::forget_finished(const Driver& driver) {
  const std::scoped_lock lock(turn_);
  std::erase_if(events_, [&](const auto& entry) {
    return driver.EventQuery.attempt(entry.second) == 0 && driver.EventDestroy.attempt(entry.second) == 0;
  });
}

}  // namespace argand::device::cuda
