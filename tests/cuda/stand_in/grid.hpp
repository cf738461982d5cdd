#pragma once

#include "kernel_interface.hpp"

namespace stand_in {

/// Runs the blocks one after another, with a fibre for each thread. One grid runs at a time. False if only
/// some threads of a block reach a barrier, or if one writes past its shared memory.
bool run_grid(const KernelInterface& kernel, void** arguments, unsigned blocks, unsigned threads,
              unsigned shared_bytes);

}  // namespace stand_in
