#pragma once

#include <memory>

#include "fractal/deep/reference.hpp"
#include "fractal/scene/arithmetic.hpp"

namespace argand::fractal::cpu {

/// `reference` is for perturbation only.
Engine engine(const Job& job, Arithmetic arithmetic, std::shared_ptr<const Reference> reference, int threads);

// The parts of `engine`.

/// These iterate each sample by itself.
Engine f32_engine(const Job& job, int threads);
Engine f64_engine(const Job& job, int threads);

/// Iterates each sample as a difference from the reference.
Engine deep_engine(const Job& job, std::shared_ptr<const Reference> reference, int threads);

/// Calls `body(first, count)` for batches of at most `largest` of the lattice's samples.
void for_each_batch(const Lattice& lattice, Index largest, int threads, Monitor& monitor,
                    const std::function<void(Index, Index)>& body);

}  // namespace argand::fractal::cpu
