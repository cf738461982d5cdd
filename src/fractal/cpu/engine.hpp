#pragma once

#include <memory>

#include "fractal/deep/reference.hpp"
#include "fractal/scene/arithmetic.hpp"

namespace argand::fractal::cpu {

/// Iterates each sample by itself, in f32 or f64.
Engine direct_engine(const Job& job, Arithmetic arithmetic, int threads);

/// Iterates each sample as a difference from the reference.
Engine deep_engine(const Job& job, std::shared_ptr<const Reference> reference, int threads);

/// Calls `body(first, count)` for batches of at most `largest` of the lattice's samples.
inline void for_each_batch(const Lattice& lattice, Index largest, int threads, Monitor& monitor,
                           const std::function<void(Index, Index)>& body) {
  // Small lattices get smaller batches, so that every thread has several.
  const Index size = std::clamp(lattice.size() / (8 * Index{threads}), largest / 8, largest);
  monitor.for_each(divide_up(lattice.size(), size), threads, [&](Index batch) {
    const Index count = std::min(size, lattice.size() - batch * size);
    body(batch * size, count);
    monitor.advance(count);
  });
}

}  // namespace argand::fractal::cpu
