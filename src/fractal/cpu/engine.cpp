// Escape counts with SIMD.
//
// Testing for escape costs as much as the step itself, and a vector is only as fast as its slowest lane. So a
// batch of samples is tested at every step only at first, while most of them leave. The rest go on in rounds
// without tests. One found outside after a round is replayed from the round's start to find its exact step,
// and a live sample takes its lane. This is sound because an orbit that has escaped never returns.
#include "fractal/cpu/engine.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <vector>

#include "base/thread_pool.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fractal/cpu/engine.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace argand::fractal::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "fractal/formula-inl.hpp"

/// Enough samples that few lanes idle at the end of a round, and few enough to stay in the first-level cache.
constexpr Index batch_size = 2048;
/// Independent vectors in flight: enough to hide the latency of a step, without running out of registers.
constexpr int group_vectors = 4;
/// The steps that are tested one by one before the rounds begin.
constexpr Index opening_steps = 32;
/// Long rounds test less often, and short ones replay less. Rounds grow with the age of their samples.
constexpr Index shortest_round = 16;
constexpr Index longest_round = 64;

template <class Real>
class Batch {
  using Tag = hn::ScalableTag<Real>;
  using Vector = hn::Vec<Tag>;
  static constexpr Tag tag{};
  static constexpr Index lanes = hn::MaxLanes(tag);
  static constexpr Index group_size = group_vectors * lanes;

 public:
  /// `escapes` points at the first sample of the batch.
  Batch(const Job& job, const Escapes& escapes)
      : constant_{hn::Set(tag, static_cast<Real>(job.constant.real())),
                  hn::Set(tag, static_cast<Real>(job.constant.imag()))},
        bound_(static_cast<Real>(job.escape_radius * job.escape_radius)),
        iterations_(job.iterations),
        escapes_(escapes) {}

  /// Adds samples of one row.
  void add(const Real* reals, Real imag, Index count) {
    std::copy_n(reals, count, &live_.reals[live_.size]);
    std::fill_n(&live_.imags[live_.size], count, imag);
    live_.size += count;
  }

  void run() {
    Index done = std::min(opening_steps, iterations_);
    open(done);
    while (done < iterations_ && live_.size > 0) {
      const Index steps = std::min(std::clamp(done / 4, shortest_round, longest_round), iterations_ - done);
      run_round(steps);
      replay(done, steps);
      done += steps;
    }
  }

 private:
  struct Samples {
    /// Fills the last group with copies of a sample, which cost no extra steps.
    void pad() {
      for (Index i = size; i % group_size != 0; ++i) {
        reals[i] = reals[size - 1];
        imags[i] = imags[size - 1];
      }
    }

    void set(Index i, const Samples& source, Index from, std::int32_t place) {
      reals[i] = source.reals[from];
      imags[i] = source.imags[from];
      places[i] = place;
    }

    HWY_ALIGN Real reals[batch_size];
    HWY_ALIGN Real imags[batch_size];
    std::int32_t places[batch_size];
    Index size = 0;
  };

  using Group = std::array<Orbit<Vector>, group_vectors>;
  using Lanes = std::array<Real, group_size>;

  static HWY_INLINE Group load(const Samples& samples, Index first) {
    Group group;
    for (int v = 0; v < group_vectors; ++v) {
      group[v] = {hn::Load(tag, &samples.reals[first + v * lanes]),
                  hn::Load(tag, &samples.imags[first + v * lanes])};
    }
    return group;
  }

  static HWY_INLINE void store(const Group& group, Samples& samples, Index first) {
    for (int v = 0; v < group_vectors; ++v) {
      hn::Store(group[v].real, tag, &samples.reals[first + v * lanes]);
      hn::Store(group[v].imag, tag, &samples.imags[first + v * lanes]);
    }
  }

  /// For each lane, the steps that it survived, and |z|² at its escape or else at the end.
  struct Outcome {
    Lanes survived;
    Lanes norms;
    bool any_alive;
  };

  /// Advances one group, with a test after each step.
  Outcome run_tested(Samples& samples, Index first, Index steps) const {
    const Vector bound = hn::Set(tag, bound_);
    Group group = load(samples, first);
    Vector norms[group_vectors];
    Vector survived[group_vectors];
    for (int v = 0; v < group_vectors; ++v) norms[v] = survived[v] = hn::Zero(tag);
    bool any_alive = true;
    for (Index step = 0; step < steps && any_alive; ++step) {
      auto alive_anywhere = hn::FirstN(tag, 0);
#pragma GCC unroll group_vectors
      for (int v = 0; v < group_vectors; ++v) {
        group[v].step(constant_);
        norms[v] = hn::IfThenElse(norms[v] <= bound, group[v].norm(), norms[v]);
        const auto alive = norms[v] <= bound;
        survived[v] += hn::IfThenElseZero(alive, hn::Set(tag, 1));
        alive_anywhere = hn::Or(alive_anywhere, alive);
      }
      any_alive = !hn::AllFalse(tag, alive_anywhere);
    }
    store(group, samples, first);
    Outcome outcome;
    outcome.any_alive = any_alive;
    for (int v = 0; v < group_vectors; ++v) {
      hn::StoreU(survived[v], tag, &outcome.survived[v * lanes]);
      hn::StoreU(norms[v], tag, &outcome.norms[v * lanes]);
    }
    return outcome;
  }

  /// Gives every sample its result so far, and keeps the survivors.
  void open(Index steps) {
    live_.pad();
    Index kept = 0;
    for (Index first = 0; first < live_.size; first += group_size) {
      const Outcome outcome = run_tested(live_, first, steps);
      const Index count = std::min(group_size, live_.size - first);
      for (Index i = 0; i < count; ++i) {
        const auto survived = static_cast<std::int32_t>(outcome.survived[i]);
        escapes_.counts[first + i] = survived == static_cast<std::int32_t>(steps) ? -1 : survived + 1;
      }
      for (Index i = 0; i < count; ++i) escapes_.norms[first + i] = static_cast<float>(outcome.norms[i]);
      for (Index i = 0; outcome.any_alive && i < count; ++i) {
        live_.set(kept, live_, first + i, static_cast<std::int32_t>(first + i));
        kept += outcome.norms[i] <= bound_ ? 1 : 0;
      }
    }
    live_.size = kept;
  }

  /// Advances the live samples, and moves those that escape, as they were before, to `escaped_`. It goes from
  /// the back, so that the sample which fills a gap has already had its turn.
  void run_round(Index steps) {
    live_.pad();
    escaped_.size = 0;
    for (Index first = round_up(live_.size, group_size) - group_size; first >= 0; first -= group_size) {
      Group group = load(live_, first);
      for (Index step = 0; step < steps; ++step) {
#pragma GCC unroll group_vectors
        for (int v = 0; v < group_vectors; ++v) group[v].step(constant_);
      }
      std::uint64_t outside = lanes_outside(group);
      if (live_.size - first < group_size) outside &= (std::uint64_t{1} << (live_.size - first)) - 1;
      for (std::uint64_t rest = outside; rest != 0; rest &= rest - 1) {
        const Index i = first + std::countr_zero(rest);
        escaped_.set(escaped_.size++, live_, i, live_.places[i]);
      }
      store(group, live_, first);
      for (; outside != 0; outside ^= std::bit_floor(outside)) {
        const Index last = --live_.size;
        live_.set(first + 63 - std::countl_zero(outside), live_, last, live_.places[last]);
      }
    }
  }

  /// A bit for each lane that has escaped, which includes those that have overflowed to NaN since.
  [[nodiscard]] HWY_INLINE std::uint64_t lanes_outside(const Group& group) const {
    static_assert(group_size <= 64);
    std::uint64_t outside = 0;
    for (int v = 0; v < group_vectors; ++v) {
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(tag, hn::Not(group[v].norm() <= hn::Set(tag, bound_)), bytes.data());
      outside |= std::uint64_t{bytes[0] + 256U * bytes[1]} << (v * lanes);
    }
    return outside;
  }

  void replay(Index done, Index steps) {
    escaped_.pad();
    for (Index first = 0; first < escaped_.size; first += group_size) {
      const Outcome outcome = run_tested(escaped_, first, steps);
      for (Index i = 0; i < std::min(group_size, escaped_.size - first); ++i) {
        const std::int32_t place = escaped_.places[first + i];
        escapes_.counts[place] =
            static_cast<std::int32_t>(done + static_cast<Index>(outcome.survived[i]) + 1);
        escapes_.norms[place] = static_cast<float>(outcome.norms[i]);
      }
    }
  }

  Orbit<Vector> constant_;
  Samples live_;
  Samples escaped_;
  Real bound_;
  Index iterations_;
  Escapes escapes_;
};

template <class Real>
void run_batch(const Job& job, const std::vector<Real>& reals, Index first, const Escapes& escapes) {
  Batch<Real> batch(job, {escapes.counts + first, escapes.norms + first});
  const Index end = std::min(first + batch_size, job.rows * job.columns);
  for (Index sample = first; sample < end;) {
    const Index column = sample % job.columns;
    const Index count = std::min(job.columns - column, end - sample);
    batch.add(&reals[column], static_cast<Real>(job.imag_at(sample / job.columns)), count);
    sample += count;
  }
  batch.run();
}

template <class Real>
void iterate_in(const Job& job, int threads, const Escapes& escapes) {
  std::vector<Real> reals(job.columns);
  for (Index column = 0; column < job.columns; ++column)
    reals[column] = static_cast<Real>(job.real_at(column));
  parallel_for(divide_up(job.rows * job.columns, batch_size), threads,
               [&](Index batch, int) { run_batch(job, reals, batch * batch_size, escapes); });
}

}  // namespace

void iterate_f32(const Job& job, int threads, const Escapes& escapes) {
  iterate_in<float>(job, threads, escapes);
}

void iterate_f64(const Job& job, int threads, const Escapes& escapes) {
  iterate_in<double>(job, threads, escapes);
}

}  // namespace argand::fractal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argand::fractal::cpu {

HWY_EXPORT(iterate_f32);
HWY_EXPORT(iterate_f64);

void iterate(const Job& job, int threads, const Escapes& escapes) {
  // Rounding errors add up along an orbit, so f32 needs this much room between samples to look like f64.
  constexpr double f32_separation = 256;
  if (job.separation(std::numeric_limits<float>::epsilon()) >= f32_separation) {
    return HWY_DYNAMIC_DISPATCH(iterate_f32)(job, threads, escapes);
  }
  job.check_resolved(std::numeric_limits<double>::epsilon(), "cpu", "use a larger radius or fewer samples");
  HWY_DYNAMIC_DISPATCH(iterate_f64)(job, threads, escapes);
}

}  // namespace argand::fractal::cpu
#endif
