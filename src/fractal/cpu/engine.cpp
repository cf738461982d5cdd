#include "fractal/cpu/engine.hpp"

namespace argand::fractal::cpu {

Engine engine(const Job& job, Arithmetic arithmetic, std::shared_ptr<const Reference> reference,
              int threads) {
  switch (arithmetic) {
    case Arithmetic::f32:
      return f32_engine(job, threads);
    case Arithmetic::f64:
      return f64_engine(job, threads);
    case Arithmetic::perturbation:
      break;
  }
  return deep_engine(job, std::move(reference), threads);
}

void for_each_batch(const Lattice& lattice, Index largest, int threads, Monitor& monitor,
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
