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

static float __uint_as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }
static unsigned __float_as_uint(float value) { return __builtin_bit_cast(unsigned, value); }

extern "C" inline float __nv_half2float(unsigned short bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const float size = exponent == 31  ? (fraction != 0 ? NAN : INFINITY)
                     : exponent == 0 ? ldexpf(fraction, -24)
                                     : ldexpf(1024 + fraction, exponent - 25);
  return bits >> 15 != 0 ? -size : size;
}

extern "C" inline unsigned short __nv_float2half_rn(float value) {
  const unsigned sign = __float_as_uint(value) >> 31 << 15;
  if (!(fabsf(value) < 65520)) return sign | (value != value ? 0x7e00 : 0x7c00);
  const int exponent = fabsf(value) < 0x1p-14F ? -14 : ilogbf(value);
  return sign | (((exponent + 14) << 10) + lrintf(ldexpf(fabsf(value), 10 - exponent)));
}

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
