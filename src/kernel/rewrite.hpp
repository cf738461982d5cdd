// Kernels made from other kernels.
#pragma once

#include "kernel/kernel.hpp"

namespace argand::kernel {

/// The same with f32 arithmetic wherever it has f64: in values, constants, parameters and shared memory. Its
/// inputs and outputs keep their storage types. One function can thus record a kernel for both precisions,
/// with its constants folded in f64.
Kernel in_single_precision(Kernel kernel);

/// The same without the values that no store, output, variable or condition depends on. It is for code that
/// computes more than its caller wants, as one expression over several types of number does.
Kernel without_unused_values(Kernel kernel);

/// A per-element kernel as a compute kernel with one thread for each element.
Kernel as_compute(const Kernel& kernel);

}  // namespace argand::kernel
