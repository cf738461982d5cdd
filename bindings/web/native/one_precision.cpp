// What makes a module for the CPU small and its memory fixed. The linker takes these in place of the real
// ones.
#include "base/error.hpp"
#include "boundary.hpp"
#include "fft/cpu/kernels.hpp"

// The kernels are most of the download, so those of the precision ARGAND_ABSENT are left out.
#define ARGAND_LEAVE_OUT(target, Table, function)                                      \
  namespace argand::fft::cpu::target {                                                 \
  template <class Real>                                                                \
  const Table<Real>& function();                                                       \
  template <>                                                                          \
  const Table<ARGAND_ABSENT>& function() {                                             \
    fail(ErrorCode::unsupported, "this module has the kernels of one precision only"); \
  }                                                                                    \
  }
ARGAND_LEAVE_OUT(wasm, Kernels, kernels)
ARGAND_LEAVE_OUT(wasm, HalfcomplexKernels, halfcomplex_kernels)
ARGAND_LEAVE_OUT(wasm, LineKernels, line_kernels)
ARGAND_LEAVE_OUT(plain, Kernels, kernels)

/// Growth would empty the arrays that JavaScript holds, so cpu.js makes all the room at the start.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the linker's name for it.
extern "C" int __wrap_emscripten_resize_heap(std::size_t /*bytes*/) { return 0; }
