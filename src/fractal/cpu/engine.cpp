#include "fractal/cpu/engine.hpp"

#include "base/scratch_pool.hpp"

namespace argand::fractal::cpu {

Engine engine(const Job& job, Arithmetic arithmetic, std::shared_ptr<const Reference> reference,
              int threads) {
  if (!traits_of(arithmetic).perturbs) {
    const PlainEngine plain = arithmetic == Arithmetic::f32 ? f32_engine : f64_engine;
    constexpr Index fewest_steps_to_sift = 500;  // With fewer, the second pass costs what the sieve saves.
    const bool is_costly = job.tangents > 0 && !job.is_plain_quadratic() && !job.is_plain_power() &&
                           job.iterations >= fewest_steps_to_sift;
    return is_costly ? sifting_engine(job, plain, plain(job, threads), threads) : plain(job, threads);
  }
  // Always in f64, also for the survey of a GPU's view in f32.
  const Engine deep = deep_engine(job, std::move(reference), threads);
  // Just past the depth at which f64 gives exact counts, it still tells inside from outside.
  return f64_finds_inside(job) ? sifting_engine(job, f64_engine, deep, threads) : deep;
}

void for_each_batch(const Sites& sites, Index largest, Index bytes, int threads, Monitor& monitor,
                    const std::function<void(Index, Index, void*)>& body) {
  ScratchPool pool;
  // Few sites get smaller batches, so that every thread has several.
  const Index size = std::clamp(sites.size() / (8 * Index{threads}), largest / 8, largest);
  monitor.for_each(divide_up(sites.size(), size), threads, [&](Index batch) {
    const Index count = std::min(size, sites.size() - batch * size);
    body(batch * size, count, ScratchPool::Lease(pool, bytes).data());
    monitor.advance(count);
  });
}

}  // namespace argand::fractal::cpu
