// One pool of threads for the whole process. It starts on first use, and afresh in a forked child. A host may
// put its own in its place; see argand/threads.hpp.
#pragma once

#include "base/integer.hpp"

namespace argand {

/// The most threads that work on one loop.
inline constexpr int max_threads = 256;

/// The number of processors that this process may run on.
int available_processors();

namespace detail {
using LoopBody = void (*)(const void* context, Index index, int worker);
void run_on_pool(Index count, int threads, LoopBody body, const void* context);
}  // namespace detail

/// Calls `body(index, worker)` for each index in [0, count) on up to `threads` threads, the caller's among
/// them. `worker` is below `threads`, and no two calls with the same `worker` run at once.
///
/// Each worker starts on its own share of the indices, so repeated loops find their data in the same core's
/// cache, and then helps the others. While the pool serves another loop, the caller does all the work itself.
/// If a call throws, the rest are skipped and the exception reaches the caller. Nothing is allocated once the
/// threads exist.
template <class Body>
void parallel_for(Index count, int threads, const Body& body) {
  if (threads <= 1 || count <= 1) {
    for (Index index = 0; index < count; ++index) body(index, 0);
    return;
  }
  const auto call = [](const void* context, Index index, int worker) {
    (*static_cast<const Body*>(context))(index, worker);
  };
  detail::run_on_pool(count, threads, call, &body);
}

}  // namespace argand
