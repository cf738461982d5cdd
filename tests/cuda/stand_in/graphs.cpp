// The stand-in driver's events, and its capture of graphs, which is always in the global mode.
#include <memory>

#include "machine.hpp"

namespace stand_in {
namespace {

constexpr int relaxed_mode = 2;
thread_local int capture_mode = 0;

struct Event {
  Stream* stream = nullptr;
  std::shared_ptr<bool> is_reached = std::make_shared<bool>(true);

  /// Runs the stream's work as far as the event, and no further.
  [[nodiscard]] Result reach(Context& context) const {
    while (!*is_reached && context.fault == success) context.run_next(*stream);
    return context.fault;
  }
};

}  // namespace

Result spoil_captures(Context& context) {
  Result result = success;
  for (Stream& stream : context.streams) {
    if (stream.graph == nullptr) continue;
    stream.graph->is_spoiled = true;
    result = unsupported_in_capture;
  }
  return result;
}

Result unsafe_in_context(const std::function<Result(Context&)>& call) {
  return in_context([&](Context& context) {
    ++Machine::get().costly_calls;
    const Result result = capture_mode == relaxed_mode ? success : spoil_captures(context);
    return result != success ? result : call(context);
  });
}

extern "C" {

/// Not NVIDIA's: how often memory was allocated or freed, or the host has waited.
int standInCostlyCalls() { return Machine::get().costly_calls; }

Result cuThreadExchangeStreamCaptureMode(int* mode) {
  std::swap(*mode, capture_mode);
  return success;
}

Result cuEventCreate(Event** event, unsigned /*flags*/) {
  return in_context([&](Context& /*context*/) { return *event = new Event, success; });
}

Result cuEventDestroy_v2(Event* event) {
  return in_context([&](Context& /*context*/) { return delete event, success; });
}

Result cuEventRecord(Event* event, Stream* handle) {
  return in_context([&](Context& context) {
    Stream* stream = context.stream(handle);
    if (stream != nullptr && stream->graph != nullptr)
      return spoil_captures(context);  // Nobody could wait for it.
    *event = {stream, std::make_shared<bool>(false)};
    return enqueue(handle, [is_reached = event->is_reached] { return *is_reached = true, success; });
  });
}

Result cuEventQuery(Event* event) {
  return unsafe_in_context([&](Context& /*context*/) { return *event->is_reached ? success : not_ready; });
}

Result cuEventSynchronize(Event* event) {
  return unsafe_in_context([&](Context& context) { return event->reach(context); });
}

Result cuStreamWaitEvent(Stream* handle, Event* event, unsigned /*flags*/) {
  return in_context([&](Context& context) {
    const Stream* stream = context.stream(handle);
    if (stream != nullptr && stream->graph != nullptr)
      return spoil_captures(context);  // The event is outside it.
    return enqueue(handle, [&context, now = *event] { return now.reach(context); });
  });
}

Result cuStreamIsCapturing(Stream* handle, int* status) {
  return in_context([&](Context& context) {
    const Stream* stream = context.stream(handle);
    *status = stream != nullptr && stream->graph != nullptr ? 1 : 0;
    return success;
  });
}

Result cuStreamBeginCapture_v2(Stream* stream, int /*mode*/) {
  return in_context([&](Context& context) {
    return context.stream(stream) != stream ? unsupported_in_capture : (stream->graph = new Graph, success);
  });
}

Result cuStreamEndCapture(Stream* stream, Graph** graph) {
  return in_context([&](Context& /*context*/) {
    *graph = std::exchange(stream->graph, nullptr);
    return (*graph)->is_spoiled ? (delete std::exchange(*graph, nullptr), capture_invalidated) : success;
  });
}

Result cuGraphInstantiateWithFlags(Graph** executable, Graph* graph, unsigned long long /*flags*/) {
  *executable = new Graph(*graph);
  return success;
}

Result cuGraphLaunch(Graph* executable, Stream* stream) {
  for (const auto& work : executable->work) {
    if (const Result result = enqueue(stream, work); result != success) return result;
  }
  return success;
}

Result cuGraphDestroy(Graph* graph) { return delete graph, success; }
Result cuGraphExecDestroy(Graph* executable) { return delete executable, success; }

}  // extern "C"
}  // namespace stand_in
