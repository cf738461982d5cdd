// How the stand-in driver enters a kernel. Kernels are compiled with this header too.
#pragma once

namespace stand_in {

/// The most that any of the stand-in's GPUs has.
inline constexpr unsigned max_shared_bytes = 227 << 10;

struct Parameter {
  unsigned bytes;
  /// What a pointer's target asks for; 0 if the parameter is a number.
  unsigned alignment;
};

/// The library's one symbol, `kernel_interface`.
struct KernelInterface {
  unsigned parameter_count;
  const Parameter* parameters;
  /// Runs one thread to its end.
  void (*run)(void** arguments);
  unsigned* thread;
  unsigned* block;
  /// What `__syncthreads` calls.
  void (**barrier)();
  unsigned char* shared;
};

}  // namespace stand_in
