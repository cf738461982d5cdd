#include "base/thread_pool.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "argand/threads.hpp"
#include "base/memory.hpp"
#include "base/os/machine.hpp"
#include "base/os/process.hpp"

namespace argand {
namespace {

/// How long an idle thread spins before it sleeps. Waking costs about 50 µs, which the next step of a
/// transform should not pay; a longer spin would take a core from the caller's other work.
constexpr std::chrono::microseconds spin_time{200};

void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

/// Spins until `ready()`, for `spin_time` at most.
template <class Predicate>
bool spin_until(const Predicate& ready) {
  constexpr int tries_between_clock_reads = 64;
  const auto deadline = std::chrono::steady_clock::now() + spin_time;
  do {
    for (int i = 0; i < tries_between_clock_reads; ++i) {
      if (ready()) return true;
      relax();
    }
  } while (std::chrono::steady_clock::now() < deadline);
  return false;
}

class Pool {
 public:
  /// Returns false, having done nothing, if the pool is busy.
  bool try_run(Index count, int threads, detail::LoopBody body, const void* context) {
    if (busy_.exchange(true, std::memory_order_acquire)) return false;
    team_ = start_helpers(threads);
    body_ = body;
    context_ = context;
    for (int worker = 0; worker < team_; ++worker) {
      members_[worker].next.store(count * worker / team_, std::memory_order_relaxed);
      members_[worker].end = count * (worker + 1) / team_;
    }
    for (int worker = 1; worker < team_; ++worker) invite(members_[worker]);
    work(0);
    for (int worker = 1; worker < team_; ++worker) dismiss(members_[worker]);

    const std::exception_ptr failure = std::exchange(failure_, nullptr);
    failed_.store(false, std::memory_order_relaxed);
    busy_.store(false, std::memory_order_release);
    if (failure) std::rethrow_exception(failure);
    return true;
  }

 private:
  enum class State { idle, invited, working };

  struct Member {
    alignas(cache_line_bytes) std::atomic<Index> next{0};  // The rest of this worker's share is [next, end).
    Index end = 0;
    alignas(cache_line_bytes) std::atomic<State> state{State::idle};
    std::atomic<bool> asleep{false};
    std::mutex mutex;
    std::condition_variable wake;
  };

  /// Returns the size of the team, which is smaller than asked if the system refuses more threads.
  int start_helpers(int threads) noexcept {
    try {
      for (; started_ < threads; ++started_)
        os::start_background_thread([this, worker = started_] { serve(worker); });
    } catch (const std::exception&) {
      threads = started_;
    }
    return threads;
  }

  static void invite(Member& member) {
    member.state.store(State::invited);
    if (member.asleep.load()) {
      { const std::lock_guard lock(member.mutex); }
      member.wake.notify_one();
    }
  }

  /// Withdraws an invitation that is still open, so a slow waker delays nobody; else waits for the helper.
  static void dismiss(Member& member) {
    State expected = State::invited;
    if (member.state.compare_exchange_strong(expected, State::idle)) return;
    while (!spin_until([&] { return member.state.load() == State::idle; })) std::this_thread::yield();
  }

  [[noreturn]] void serve(int worker) {
    Member& member = members_[worker];
    const auto is_invited = [&] { return member.state.load() == State::invited; };
    for (;;) {
      if (!spin_until(is_invited)) {
        std::unique_lock lock(member.mutex);
        member.asleep.store(true);
        if (!is_invited())
          member.wake.wait(lock);  // Even if it wakes too late, it then spins for the next loop.
        member.asleep.store(false);
      }
      State expected = State::invited;
      if (!member.state.compare_exchange_strong(expected, State::working)) continue;
      work(worker);
      member.state.store(State::idle);
    }
  }

  void work(int worker) noexcept {
    try {
      for (int turn = 0; turn < team_; ++turn) {
        Member& owner = members_[(worker + turn) % team_];
        while (!failed_.load(std::memory_order_relaxed)) {
          const Index index = owner.next.fetch_add(1, std::memory_order_relaxed);
          if (index >= owner.end) break;
          body_(context_, index, worker);
        }
      }
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  std::array<Member, max_threads> members_;
  std::atomic<bool> busy_{false};
  int started_ = 1;  // Worker 0 is the caller.
  int team_ = 0;
  detail::LoopBody body_ = nullptr;
  const void* context_ = nullptr;
  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;
};

/// Never destroyed: its threads run until the process ends. A forked child has none of them, so it abandons
/// the parent's pool in whatever state it was.
std::atomic<Pool*> current_pool{nullptr};

[[maybe_unused]] const bool watches_forks = [] {
  os::in_forked_children([] { current_pool.store(nullptr); });
  return true;
}();

Pool& pool() {
  Pool* existing = current_pool.load();
  if (existing != nullptr) return *existing;
  auto fresh = std::make_unique<Pool>();
  return current_pool.compare_exchange_strong(existing, fresh.get()) ? *fresh.release() : *existing;
}

/// Null unless the host gave one. The last is never destroyed, since static objects may still use it.
const ThreadPool* host_pool = nullptr;

/// A loop within a job runs on that job's thread, since not every pool can be called from its own workers.
thread_local bool is_in_host_job = false;

void run_on_host_pool(Index count, int team, detail::LoopBody body, const void* context) {
  std::atomic<Index> next{0};
  std::atomic<bool> failed{false};
  std::exception_ptr failure;
  const auto work = [&](int worker) noexcept {
    const bool was_in_job = std::exchange(is_in_host_job, true);
    try {
      // Runs of neighbouring indices, which shrink towards the end to even out the workers.
      for (Index first = next.load(); first < count && !failed.load();) {
        const Index end = first + divide_up(count - first, 2 * team);
        if (!next.compare_exchange_weak(first, end)) continue;
        for (; first < end && !failed.load(std::memory_order_relaxed); ++first) body(context, first, worker);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
    is_in_host_job = was_in_job;
  };
  (*host_pool)(team, std::cref(work));
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

void use_thread_pool(ThreadPool pool) {
  delete std::exchange(host_pool, pool ? new ThreadPool(std::move(pool)) : nullptr);
}

int available_processors() { return std::clamp(os::allowed_processors(), 1, max_threads); }

void detail::run_on_pool(Index count, int threads, LoopBody body, const void* context) {
  const auto team = static_cast<int>(std::min<Index>({count, threads, max_threads}));
  if (host_pool != nullptr && !is_in_host_job) return run_on_host_pool(count, team, body, context);
  if (host_pool == nullptr && pool().try_run(count, team, body, context)) return;
  for (Index index = 0; index < count; ++index) body(context, index, 0);
}

}  // namespace argand
