// The state of the stand-in driver. It is as strict as NVIDIA's documents allow a driver to be:
//
// - Queued work runs only when somebody waits for its stream, so a missing wait gives wrong data.
// - The host cannot read or write through a device address.
// - A fault in a kernel is reported later, and then by every call in its context.
// - While a graph is captured, a call that allocates, frees or waits spoils it, from any thread.
// - Nothing works in a forked child, and a call after the driver's own exit handler aborts.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

namespace stand_in {

using Address = unsigned long long;

enum Result {
  success = 0,
  invalid_value = 1,
  out_of_memory = 2,
  not_initialized = 3,
  invalid_device = 101,
  invalid_image = 200,
  invalid_context = 201,
  no_binary_for_gpu = 209,
  unsupported_ptx_version = 222,
  invalid_handle = 400,
  not_found = 500,
  not_ready = 600,
  illegal_address = 700,
  launch_out_of_resources = 701,
  misaligned_address = 716,
  unsupported_in_capture = 900,
  capture_invalidated = 901,
};

inline constexpr int driver_version = 13000;

struct Context;

struct Graph {
  std::vector<std::function<Result()>> work;
  bool is_spoiled = false;
};

/// One that was created is non-blocking: it keeps no order with any other.
struct Stream {
  Context* context = nullptr;
  std::list<std::function<Result()>> queue{};
  /// What is being captured.
  Graph* graph = nullptr;
};

/// A GPU and its primary context.
struct Context {
  const char* model;
  int capability;
  int shared_bytes;
  std::size_t memory_bytes;

  std::size_t reserved_bytes = 0;
  int users = 0;
  Result fault = success;
  /// The first is the legacy default stream.
  std::list<Stream> streams{};

  /// Null for a handle that is not of this context.
  Stream* stream(Stream* handle);
  void run_next(Stream& stream);
  Result wait_for(Stream& stream);
};

struct Allocation {
  Context* context;
  std::size_t bytes;
  bool is_managed = false;
};

struct Machine {
  static Machine& get();

  /// The host's address of `bytes` at `address`; null unless one allocation of the context holds them all.
  std::byte* resolve(const Context& context, Address address, std::size_t bytes);
  /// The allocation that holds the address, or the end of the map.
  std::map<Address, Allocation>::iterator allocation_at(Address address);

  std::array<Context, 4> gpus{
      {{"Stand-in for an H100", 90, 227 << 10, std::size_t{80} << 30},
       {"Stand-in for a small Turing", 75, 64 << 10, std::size_t{64} << 20},
       {"Stand-in for a GPU later than its NVRTC", 130, 99 << 10, std::size_t{1} << 30},
       {"Stand-in for a Pascal", 61, 48 << 10, std::size_t{1} << 30}}};
  bool is_started = false;
  bool has_shut_down = false;
  int costly_calls = 0;
  std::map<Address, Allocation> allocations;
  std::recursive_mutex turn;
};

/// The calling thread's contexts, the current one last.
std::vector<Context*>& context_stack();

/// Runs `call(context)` if the thread has a current context that is in good health.
Result in_context(const std::function<Result(Context&)>& call);

/// The same for a call that a capture forbids, unless the thread is in the relaxed mode.
Result unsafe_in_context(const std::function<Result(Context&)>& call);

/// Success only if there is none.
Result spoil_captures(Context& context);

/// Queues `work` on a stream of the current context.
Result enqueue(Stream* handle, std::function<Result()> work);

}  // namespace stand_in
