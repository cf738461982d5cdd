#pragma once

#include <string>

#include "kernel/kernel.hpp"

namespace argand::kernel {

inline constexpr const char* cuda_entry_point = "compute";

struct CudaOptions {
  /// Whether complex elements in global memory lie at multiples of their size, and so move in one access.
  /// Otherwise they need only the alignment of their parts.
  bool aligned_pairs = true;
};

/// A compute kernel as CUDA C++ that includes nothing. Its arguments are the inputs, the outputs and the
/// parameters (`float`, `double` or `int`). It is launched in one dimension, with `kernel.shared_bytes()` of
/// dynamic shared memory. Its integers take 64 bits if an array is too long for 32.
std::string print_cuda(const Kernel& kernel, const CudaOptions& options = {});

}  // namespace argand::kernel
