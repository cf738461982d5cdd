#pragma once

#include <functional>

namespace argand {

/// Calls `job(i)` once for each i from 0 to `count` - 1, and returns when all of those calls have returned.
/// They may run on any threads, at once or in any order. A job never throws, and never waits for another.
using ThreadPool = std::function<void(int count, const std::function<void(int)>& job)>;

/// Makes all of argand share its work through the host's `pool`, and start no threads of its own. An empty
/// function goes back to argand's threads. `count` is at most `DeviceOptions::threads`, and threads that use
/// argand at once call the pool at once. Results do not depend on the pool. Progress is reported only
/// from jobs that run on the thread that called argand.
///
/// Call it while no other thread is in argand. The pool is kept until it is replaced.
void use_thread_pool(ThreadPool pool);

}  // namespace argand
