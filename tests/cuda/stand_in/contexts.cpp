// The stand-in driver's devices, contexts and streams.
#include <pthread.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "machine.hpp"

namespace stand_in {
namespace {

Result on_gpu(int device, const std::function<Result(Context&)>& call) {
  Machine& machine = Machine::get();
  const std::scoped_lock lock(machine.turn);
  if (!machine.is_started) return not_initialized;
  return device < 0 || device >= std::ssize(machine.gpus) ? invalid_device : call(machine.gpus[device]);
}

template <class T>
Result answer(T* place, std::type_identity_t<T> value) {
  *place = value;
  return success;
}

}  // namespace

Machine& Machine::get() {
  static Machine& machine = *new Machine;
  if (machine.has_shut_down) std::abort();
  return machine;
}

std::vector<Context*>& context_stack() {
  // Never destroyed, since static arrays are freed after a thread's own variables.
  thread_local std::vector<Context*>& stack = []() -> std::vector<Context*>& {
    static auto& stacks = *new std::list<std::vector<Context*>>;
    const std::scoped_lock lock(Machine::get().turn);
    return stacks.emplace_back();
  }();
  return stack;
}

Stream* Context::stream(Stream* handle) {
  if (reinterpret_cast<std::uintptr_t>(handle) <= 2) return &streams.front();
  return std::ranges::any_of(streams, [&](const Stream& own) { return &own == handle; }) ? handle : nullptr;
}

void Context::run_next(Stream& stream) {
  const std::function<Result()> work = std::move(stream.queue.front());
  stream.queue.pop_front();
  if (fault == success) fault = work();
}

Result Context::wait_for(Stream& stream) {
  while (!stream.queue.empty()) run_next(stream);
  return fault;
}

Result in_context(const std::function<Result(Context&)>& call) {
  const std::scoped_lock lock(Machine::get().turn);
  if (!Machine::get().is_started) return not_initialized;
  if (context_stack().empty() || context_stack().back()->users == 0) return invalid_context;
  Context& context = *context_stack().back();
  return context.fault != success ? context.fault : call(context);
}

Result enqueue(Stream* handle, std::function<Result()> work) {
  return in_context([&](Context& context) {
    Stream* stream = context.stream(handle);
    if (stream == nullptr) return invalid_handle;
    stream->graph != nullptr ? stream->graph->work.push_back(std::move(work))
                             : stream->queue.push_back(std::move(work));
    return success;
  });
}

extern "C" {

Result cuInit(unsigned flags) {
  const std::scoped_lock lock(Machine::get().turn);
  static bool is_first = true;
  if (flags != 0) return invalid_value;
  if (!std::exchange(is_first, false)) return Machine::get().is_started ? success : not_initialized;
  pthread_atfork(nullptr, nullptr, [] { Machine::get().is_started = false; });
  std::atexit([] { Machine::get().has_shut_down = true; });
  return answer(&Machine::get().is_started, true);
}

Result cuDriverGetVersion(int* version) { return answer(version, driver_version); }

Result cuGetErrorName(Result result, const char** name) {
  return result == misaligned_address ? answer(name, "CUDA_ERROR_MISALIGNED_ADDRESS") : invalid_value;
}

Result cuGetErrorString(Result result, const char** text) {
  return result == misaligned_address ? answer(text, "misaligned address") : invalid_value;
}

Result cuDeviceGetCount(int* count) {
  return on_gpu(0, [&](Context& /*gpu*/) { return answer(count, Machine::get().gpus.size()); });
}

Result cuDeviceGet(int* device, int ordinal) {
  return on_gpu(ordinal, [&](Context& /*gpu*/) { return answer(device, ordinal); });
}

Result cuDeviceGetName(char* name, int size, int device) {
  return on_gpu(device, [&](Context& gpu) { return std::snprintf(name, size, "%s", gpu.model), success; });
}

Result cuDeviceGetAttribute(int* value, int attribute, int device) {
  return on_gpu(device, [&](Context& gpu) {
    const std::map<int, int> known{{1, 1024},
                                   {5, INT32_MAX},
                                   {8, 48 << 10},
                                   {12, 65536},
                                   {16, 132},
                                   {75, gpu.capability / 10},
                                   {76, gpu.capability % 10},
                                   {97, gpu.shared_bytes}};
    return known.contains(attribute) ? answer(value, known.at(attribute)) : invalid_value;
  });
}

Result cuDeviceTotalMem_v2(std::size_t* bytes, int device) {
  return on_gpu(device, [&](Context& gpu) { return answer(bytes, gpu.memory_bytes); });
}

Result cuDevicePrimaryCtxRetain(Context** context, int device) {
  return on_gpu(device, [&](Context& gpu) {
    if (gpu.users++ == 0) {
      gpu.fault = success;
      gpu.streams.assign(1, {&gpu});
    }
    return answer(context, &gpu);
  });
}

Result cuDevicePrimaryCtxRelease_v2(int device) {
  return on_gpu(device, [](Context& gpu) {
    return gpu.users == 0 ? invalid_context : answer(&gpu.users, gpu.users - 1);
  });
}

Result cuCtxPushCurrent_v2(Context* context) {
  if (context == nullptr) return invalid_context;
  context_stack().push_back(context);
  return success;
}

Result cuCtxGetCurrent(Context** context) {
  return answer(context, context_stack().empty() ? nullptr : context_stack().back());
}

Result cuCtxPopCurrent_v2(Context** context) {
  if (context_stack().empty()) return invalid_context;
  cuCtxGetCurrent(context);
  context_stack().pop_back();
  return success;
}

Result cuCtxSynchronize() {
  return unsafe_in_context([](Context& context) {
    if (const Result result = spoil_captures(context); result != success) return result;
    for (Stream& stream : context.streams) context.wait_for(stream);
    return context.fault;
  });
}

Result cuStreamCreate(Stream** stream, unsigned flags) {
  constexpr unsigned non_blocking = 1;
  return in_context([&](Context& context) {
    return flags != non_blocking ? invalid_value
                                 : answer(stream, &context.streams.emplace_back(Stream{&context}));
  });
}

/// Its work still runs, as with NVIDIA's driver.
Result cuStreamDestroy_v2(Stream* stream) {
  return in_context([&](Context& context) {
    if (context.stream(stream) != stream) return invalid_handle;
    context.wait_for(*stream);
    context.streams.remove_if([&](const Stream& own) { return &own == stream; });
    return success;
  });
}

Result cuStreamGetCtx(Stream* stream, Context** owner) {
  return in_context([&](Context& context) {
    const Stream* own = context.stream(stream);
    if (own != nullptr && own->graph != nullptr) return spoil_captures(context);
    return answer(owner, own != nullptr ? &context : stream->context);
  });
}

Result cuStreamSynchronize(Stream* handle) {
  return unsafe_in_context([&](Context& context) {
    Stream* stream = context.stream(handle);
    return stream == nullptr          ? invalid_handle
           : stream->graph != nullptr ? spoil_captures(context)
                                      : context.wait_for(*stream);
  });
}

// NVIDIA's library keeps the first versions under the plain names, and they do not work in today's contexts.
Result cuMemAlloc() { return invalid_context; }
Result cuMemFree() { return invalid_context; }
Result cuMemcpyHtoDAsync() { return invalid_context; }
Result cuMemcpyDtoHAsync() { return invalid_context; }
Result cuMemcpyDtoDAsync() { return invalid_context; }
Result cuCtxPushCurrent() { return invalid_context; }
Result cuCtxPopCurrent() { return invalid_context; }

}  // extern "C"
}  // namespace stand_in
