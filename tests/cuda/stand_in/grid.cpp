#include "grid.hpp"

#include <ucontext.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace stand_in {
namespace {

/// Without optimisation, every value of a kernel has its own place on the stack.
constexpr std::size_t stack_bytes = 1 << 20;

/// As floats, these bytes are NaN.
constexpr unsigned char unwritten = 0xff;

struct Fibre {
  ucontext_t state{};
  std::unique_ptr<char[]> stack{new char[stack_bytes]};
};

/// The grid that is running.
struct {
  const KernelInterface* kernel;
  void** arguments;
  ucontext_t scheduler;
  Fibre* fibre;
  unsigned finished;
} now;

// A grid's last calls of these two never return, and would pile up on the thread sanitizer's stack.
[[gnu::no_sanitize_thread]] void yield() { swapcontext(&now.fibre->state, &now.scheduler); }

[[gnu::no_sanitize_thread]] void serve_blocks() {
  for (;; yield()) {
    now.kernel->run(now.arguments);
    ++now.finished;
  }
}

void start(Fibre& fibre) {
  getcontext(&fibre.state);
  fibre.state.uc_stack = {.ss_sp = fibre.stack.get(), .ss_flags = 0, .ss_size = stack_bytes};
  makecontext(&fibre.state, serve_blocks, 0);
}

void resume(Fibre& fibre) {
  now.fibre = &fibre;
  swapcontext(&now.scheduler, &fibre.state);
}

}  // namespace

bool run_grid(const KernelInterface& kernel, void** arguments, unsigned blocks, unsigned threads,
              unsigned shared_bytes) {
  static auto& fibres = *new std::vector<Fibre>(1024);  // Static arrays may still have work queued at exit.
  std::for_each_n(fibres.begin(), threads, start);
  now.kernel = &kernel;
  now.arguments = arguments;
  *kernel.barrier = yield;
  std::fill_n(kernel.shared, max_shared_bytes, unwritten);

  // Backwards, since CUDA promises no order.
  for (unsigned block = blocks; block-- > 0;) {
    *kernel.block = block;
    std::fill_n(kernel.shared, shared_bytes, unwritten);
    for (now.finished = 0; now.finished == 0;) {
      for (unsigned thread = threads; thread-- > 0;) {
        *kernel.thread = thread;
        resume(fibres[thread]);
      }
    }
    if (now.finished != threads) return false;
  }
  return std::all_of(kernel.shared + shared_bytes, kernel.shared + max_shared_bytes,
                     [](unsigned char byte) { return byte == unwritten; });
}

}  // namespace stand_in
