// The CUDA driver API that argand calls. It is declared here, so that argand builds without the toolkit; the
// tests compare it with cuda.h where there is one.
#pragma once

#include <cstddef>

#include "device/cuda/function.hpp"
#include "device/fork_guard.hpp"

struct CUctx_st;
struct CUevent_st;
struct CUfunc_st;
struct CUmod_st;
struct CUstream_st;

namespace argand::device::cuda {

using Address = unsigned long long;
using Stream = CUstream_st*;

inline constexpr Status status_out_of_memory = 2;

/// The streams that need no creating, as integers.
inline constexpr long legacy_stream = 1, per_thread_stream = 2;

enum class DeviceAttribute {
  max_threads = 1,
  max_grid_x = 5,
  max_registers = 12,
  processors = 16,
  capability_major = 75,
  capability_minor = 76,
  max_shared_bytes_opted_in = 97,
};
enum class FunctionAttribute { max_threads = 0, max_dynamic_shared_bytes = 8 };
enum class PointerAttribute {
  memory_type = 2,
  is_managed = 8,
  ordinal = 9,
  range_start = 11,
  range_size = 12
};
inline constexpr unsigned device_memory_type = 2;
inline constexpr unsigned event_without_timing = 2;
enum class CaptureStatus { none = 0 };
enum class CaptureMode { relaxed = 2 };

// Each line is a name, the version suffix that cuda.h adds to it, and the parameters. The library also
// exports the names without the suffix, but those are older functions with 32-bit sizes.
#define ARGAND_CUDA_FUNCTIONS(X)                                                                        \
  X(Init, "", unsigned)                                                                                 \
  X(DriverGetVersion, "", int*)                                                                         \
  X(GetErrorName, "", Status, const char**)                                                             \
  X(GetErrorString, "", Status, const char**)                                                           \
  X(DeviceGetCount, "", int*)                                                                           \
  X(DeviceGet, "", int*, int)                                                                           \
  X(DeviceGetName, "", char*, int, int)                                                                 \
  X(DeviceGetAttribute, "", int*, DeviceAttribute, int)                                                 \
  X(DeviceTotalMem, "_v2", std::size_t*, int)                                                           \
  X(DevicePrimaryCtxRetain, "", CUctx_st**, int)                                                        \
  X(DevicePrimaryCtxRelease, "_v2", int)                                                                \
  X(CtxPushCurrent, "_v2", CUctx_st*)                                                                   \
  X(CtxPopCurrent, "_v2", CUctx_st**)                                                                   \
  X(ThreadExchangeStreamCaptureMode, "", CaptureMode*)                                                  \
  X(StreamGetCtx, "", Stream, CUctx_st**)                                                               \
  X(StreamSynchronize, "", Stream)                                                                      \
  X(StreamIsCapturing, "", Stream, CaptureStatus*)                                                      \
  X(StreamWaitEvent, "", Stream, CUevent_st*, unsigned)                                                 \
  X(EventCreate, "", CUevent_st**, unsigned)                                                            \
  X(EventDestroy, "_v2", CUevent_st*)                                                                   \
  X(EventRecord, "", CUevent_st*, Stream)                                                               \
  X(EventQuery, "", CUevent_st*)                                                                        \
  X(EventSynchronize, "", CUevent_st*)                                                                  \
  X(MemGetInfo, "_v2", std::size_t*, std::size_t*)                                                      \
  X(MemAlloc, "_v2", Address*, std::size_t)                                                             \
  X(MemFree, "_v2", Address)                                                                            \
  X(MemcpyHtoDAsync, "_v2", Address, const void*, std::size_t, Stream)                                  \
  X(MemcpyDtoHAsync, "_v2", void*, Address, std::size_t, Stream)                                        \
  X(MemcpyDtoDAsync, "_v2", Address, Address, std::size_t, Stream)                                      \
  X(PointerGetAttributes, "", unsigned, PointerAttribute*, void**, Address)                             \
  X(ModuleLoadData, "", CUmod_st**, const void*)                                                        \
  X(ModuleUnload, "", CUmod_st*)                                                                        \
  X(ModuleGetFunction, "", CUfunc_st**, CUmod_st*, const char*)                                         \
  X(FuncGetAttribute, "", int*, FunctionAttribute, CUfunc_st*)                                          \
  X(FuncSetAttribute, "", CUfunc_st*, FunctionAttribute, int)                                           \
  X(LaunchKernel, "", CUfunc_st*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
    Stream, void**, void**)

/// A version of CUDA as the driver writes it: 12040 is 12.4.
struct Version {
  int number = 0;

  [[nodiscard]] int major_part() const { return number / 1000; }
  [[nodiscard]] std::string text() const;
};

class Driver {
  os::SharedLibrary library_{os::library_file("cuda", "1")};
  Thrower thrower_ = [this](const char* name, Status status) { fail_with(name, status); };

 public:
  /// Loads and starts it the first time. Throws `Error` with the reason if that fails.
  static const Driver& get();

  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;

  [[nodiscard]] Version version() const;

  /// Throws `Error` in a forked child, and once the process has begun to exit and the driver may be gone.
  void check_usable() const;

#define ARGAND_DECLARE(name, suffix, ...) \
  Function<__VA_ARGS__> name = {library_, "cu" #name suffix, thrower_};
  ARGAND_CUDA_FUNCTIONS(ARGAND_DECLARE)
#undef ARGAND_DECLARE

 private:
  Driver();
  [[noreturn]] void fail_with(const char* name, Status status) const;

  ForkGuard fork_guard_;
};

}  // namespace argand::device::cuda
