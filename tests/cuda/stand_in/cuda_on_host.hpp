// As much of CUDA C++ as argand's kernels use, for the host's compiler. A kernel is compiled between this
// header and the line STAND_IN_EXPORT(name).
#pragma once

#define _GLIBCXX_INCLUDE_NEXT_C_HEADERS  // C's own header, which compiles several times faster.
#include <math.h>

#include "kernel_interface.hpp"

#define __global__
#define __device__
#define __shared__
#define __launch_bounds__(...)

static struct { unsigned x; } threadIdx, blockIdx;
static void (*__syncthreads)();

namespace stand_in {

template <class T>
constexpr unsigned target_alignment = 0;
template <class T>
constexpr unsigned target_alignment<T*> = alignof(T);

/// Calls `kernel` with the values that `arguments` point to.
template <class... All, class... Taken>
void call(void (*kernel)(All...), void** arguments, Taken... taken) {
  if constexpr (sizeof...(Taken) == sizeof...(All)) {
    kernel(*static_cast<All*>(taken)...);
  } else {
    call(kernel, arguments + 1, taken..., *arguments);
  }
}

template <auto Kernel, class... All>
KernelInterface describe(void (*)(All...), void* shared) {
  static constexpr Parameter parameters[]{{sizeof(All), target_alignment<All>}...};
  return {sizeof...(All),
          parameters,
          [](void** arguments) { call(Kernel, arguments); },
          &threadIdx.x,
          &blockIdx.x,
          &__syncthreads,
          static_cast<unsigned char*>(shared)};
}

}  // namespace stand_in

#define STAND_IN_EXPORT(kernel)                                                       \
  Shared shared_memory[stand_in::max_shared_bytes / sizeof(Shared) + 1];              \
  __attribute__((visibility("default"))) stand_in::KernelInterface kernel_interface = \
      stand_in::describe<kernel>(kernel, shared_memory);
