// Escape counts with SIMD.
//
// Testing for escape costs as much as the step itself, and a vector is only as fast as its slowest lane. So a
// batch of samples is tested at every step only at first, while most of them leave. The rest go on in rounds
// without tests. One found outside after a round is replayed from the round's start to find its exact step,
// and a live sample takes its lane. This is sound because an orbit that has escaped never returns.
//
// A sample that comes back to the very same bits will never escape, and leaves too (Brent's cycle test).
#include <algorithm>
#include <bit>
#include <limits>
#include <vector>

#include "fractal/cpu/direct.hpp"
#include "fractal/cpu/engine.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fractal/cpu/direct.cpp"
#include <hwy/foreach_target.h>
// Needs foreach_target.h before it.
#include "fractal/cpu/direct_loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace argand::fractal::cpu::HWY_NAMESPACE {
namespace {

/// The steps that are tested one by one. Moving a sample through the rounds costs about as much as these.
constexpr Index opening_steps = 128;
static_assert(opening_steps % 2 == 0, "the rounds go on from exactly this step");
/// Long rounds test less often, and short ones replay less. Rounds grow with the age of their samples.
constexpr Index shortest_round = 36;
constexpr Index longest_round = 240;

/// The bookkeeping, which is the same for every formula.
template <class Real>
class Batch {
  using Tag = hn::ScalableTag<Real>;
  using Vector = hn::Vec<Tag>;
  using List = SampleList<Real>;
  static constexpr Tag tag{};
  static constexpr Index lanes = hn::MaxLanes(tag);

 public:
  /// The batch starts at the sample `first` of `escapes`.
  Batch(const Job& job, const Escapes& escapes, Index first)
      : job_(job),
        loops_(loops_for<Real>(job)),
        spacing_(static_cast<Real>(narrow(job.spacing).real())),
        iteration_{job.family, static_cast<unsigned>(job.power), job.is_julia ? 0 : spacing_,
                   static_cast<Real>(job.escape_radius * job.escape_radius)},
        plane_count_(planes::tangents + 2 * loops_.tangents),
        point_plane_(job.is_julia ? planes::z : planes::c),
        knows_inside_(job.is_quadratic() && !job.is_julia),
        counts_(escapes.counts + first) {
    float* const targets[] = {escapes.norms, escapes.real_slopes, escapes.imag_slopes};
    for (float* target : targets) {
      if (target != nullptr) values_[value_count_++] = target + first;
    }
  }

  /// Adds samples of one row.
  void add(const Real* reals, Real imag, Index count) {
    std::copy_n(reals, count, &starts_.planes[point_plane_][starts_.size]);
    fill(point_plane_ + 1, starts_.size, count, imag);
    starts_.size += count;
  }

  void run(Monitor& monitor) {
    Index done = std::min(opening_steps, job_.iterations);
    open(done);
    if (done == job_.iterations) return;
    enlist();
    for (Index marked = 0; done < job_.iterations && live_.size > 0;) {
      if (done >= marked + marked / 2) {
        copy_part(live_, planes::z, live_, planes::mark);
        marked = done;
      }
      const Index wanted = std::clamp(done / 8 / 12 * 12, shortest_round, longest_round);
      const Index steps = std::min(wanted, job_.iterations - done);
      run_round(steps);
      replay(done, steps);
      done += steps;
      monitor.poll();
    }
  }

 private:
  /// Sets a plane of the starts in whole vectors, of which the last may overhang.
  HWY_NOINLINE void fill(int plane, Index first, Index count, Real value) {
    Real* const end = &starts_.planes[plane][first + count];
    for (Real* at = end - count; at < end; at += 2 * lanes) {
      hn::StoreU(hn::Set(tag, value), tag, at);
      hn::StoreU(hn::Set(tag, value), tag, at + lanes);
    }
  }

  HWY_NOINLINE static void copy_part(const List& source, int from, List& target, int to) {
    std::copy_n(source.planes[from], source.size, target.planes[to]);
    std::copy_n(source.planes[from + 1], source.size, target.planes[to + 1]);
  }

  /// Calls `body` with each plane of a list before the plane `End`, and with those of the tangents.
  template <int End, class Body>
  HWY_INLINE void for_each_plane(List& list, const Body& body) const {
#pragma GCC unroll 8
    for (int plane = 0; plane < End; ++plane) body(list.planes[plane]);
    if (loops_.tangents == 0) return;
    body(list.planes[planes::tangents]);
    body(list.planes[planes::tangents + 1]);
    if (loops_.tangents == 1) return;
    body(list.planes[planes::tangents + 2]);
    body(list.planes[planes::tangents + 3]);
  }

  /// Copies the same planes of one sample.
  template <int End>
  HWY_INLINE void copy_sample(List& list, Index from, Index to) const {
    for_each_plane<End>(list, [&](Real* plane) { plane[to] = plane[from]; });
  }

  /// Fills the last group with copies of the last sample, which cost no extra steps.
  HWY_NOINLINE void pad(List& list, Index group, int first_plane, int end_plane) const {
    if (list.size % group == 0) return;
    for (int plane = first_plane; plane < end_plane; ++plane) {
      Real* const end = &list.planes[plane][list.size];
      const Vector last = hn::Set(tag, end[-1]);
      for (Index i = 0; i < group; i += lanes) hn::StoreU(last, tag, end + i);
    }
  }

  void pad(List& list, Index group) const {
    pad(list, group, planes::z, planes::place);
    pad(list, group, planes::tangents, plane_count_);
  }

  /// The lanes that lie, by more than rounding, in the Mandelbrot set's cardioid or its largest disc.
  [[nodiscard]] HWY_INLINE static hn::Mask<Tag> is_known_inside(const Complex<Vector>& c) {
    const Vector margin = hn::Set(tag, 8 * std::numeric_limits<Real>::epsilon());
    const Vector quarter = hn::Set(tag, 0.25);
    const Complex<Vector> from_cusp{c.real - quarter, c.imag};
    const Vector q = from_cusp.norm();
    const Complex<Vector> from_disc{c.real + hn::Set(tag, 1), c.imag};
    return hn::Or(mul_add(q, q + from_cusp.real, margin) < quarter * c.imag * c.imag,
                  from_disc.norm() + margin < quarter * quarter);
  }

  /// The first group from `first` on that is known to lie wholly inside, or else `end`.
  [[nodiscard]] HWY_INLINE Index next_group_inside(Index first, Index end) const {
    for (; first < end; first += loops_.tested_group) {
      for (Index i = first; hn::AllTrue(tag, is_known_inside(load_part(starts_, planes::c, i)));) {
        i += lanes;
        if (i == first + loops_.tested_group) return first;
      }
    }
    return end;
  }

  /// Puts the numbers that all samples start with in the first group.
  void share_starts() {
    const auto share = [&](int plane, double real, double imag) HWY_ATTR {
      fill(plane, 0, loops_.tested_group, static_cast<Real>(real));
      fill(plane + 1, 0, loops_.tested_group, static_cast<Real>(imag));
    };
    const Real z_spacing = job_.is_julia ? spacing_ : 0;
    job_.is_julia ? share(planes::c, job_.constant.real(), job_.constant.imag()) : share(planes::z, 0, 0);
    if (loops_.tangents > 0) share(planes::tangents, z_spacing, 0);
    if (loops_.tangents > 1) share(planes::tangents + 2, 0, z_spacing);
  }

  /// Gives every sample its result so far, and leaves the groups that have survivors in `live_`.
  HWY_NOINLINE void open(Index steps) {
    const Index size = starts_.size;
    const Index group = loops_.tested_group;
    const Index end = round_up(size, group);
    pad(starts_, group, point_plane_, point_plane_ + 2);
    share_starts();
    const auto loop = value_count_ > 0 ? loops_.measure : loops_.count;
    Stretch stretch{
        .first = 0, .end = end, .z = job_.is_julia ? -1 : 0, .c = job_.is_julia ? 0 : -1, .tangents = 0};
    for (; stretch.first < end; stretch.first = stretch.end + group) {
      if (knows_inside_) stretch.end = next_group_inside(stretch.first, end);
      if (stretch.first < stretch.end) loop(iteration_, starts_, stretch, steps, results_, live_);
      for (Index i = stretch.end; i < std::min(stretch.end + group, end); i += lanes) {
        const hn::RebindToSigned<Tag> counters;
        hn::Store(hn::Set(counters, opening_steps), counters, &results_.survived[i]);
        for (int value = 0; value < value_count_; ++value) {
          hn::Store(hn::Zero(tag), tag, &results_.values[value][i]);
        }
      }
    }
    take_roots(size);
    std::transform(results_.survived, results_.survived + size, counts_,
                   [all = static_cast<std::int32_t>(steps)](auto survived) {
                     const auto count = static_cast<std::int32_t>(survived);
                     return count < all ? count + 1 : -1;
                   });
    for (int value = 0; value < value_count_; ++value)
      std::copy_n(results_.values[value], size, values_[value]);
  }

  /// See `Job::norm_root`.
  HWY_NOINLINE void take_roots(Index size) {
    if (value_count_ == 0 || job_.norm_root() == 1) return;
    for (Real* norms = results_.values[0]; norms < results_.values[0] + size; norms += lanes) {
      hn::Store(hn::Sqrt(hn::Sqrt(hn::Sqrt(hn::Load(tag, norms)))), tag, norms);
    }
  }

  /// Completes the groups in `live_`, and keeps only those of their samples that are still open.
  HWY_NOINLINE void enlist() {
    const Vector bound = hn::Set(tag, iteration_.bound);
    const Vector size = hn::Set(tag, static_cast<Real>(starts_.size));
    Index kept = 0;
    for (Index i = 0; i < live_.size;) {
      auto place = static_cast<Index>(live_.planes[planes::place][i]);
      for (const Index end = i + loops_.tested_group; i < end; i += lanes, place += lanes) {
        const Vector places = hn::Iota(tag, static_cast<Real>(place));
        auto is_open = hn::And(load_part(live_, planes::z, i).norm() <= bound, places < size);
        if (hn::AllFalse(tag, is_open)) continue;
        const Complex<Vector> c = load_part(starts_, planes::c, job_.is_julia ? 0 : place);
        if (knows_inside_) is_open = hn::AndNot(is_known_inside(c), is_open);
        store_part(c, live_, planes::c, i);
        hn::Store(places, tag, &live_.planes[planes::place][i]);
        if (hn::AllTrue(tag, is_open)) {
          for_each_plane<planes::mark>(
              live_, [&](Real* plane) HWY_ATTR { hn::StoreU(hn::Load(tag, plane + i), tag, plane + kept); });
          kept += lanes;
          continue;
        }
        for (std::uint32_t rest = bits_of_mask(tag, is_open); rest != 0; rest &= rest - 1) {
          copy_sample<planes::mark>(live_, i + std::countr_zero(rest), kept++);
        }
      }
    }
    live_.size = kept;
  }

  /// Advances the live samples. Those that escape are left in `starts_` as they were before, and lanes that
  /// have overflowed to NaN count among them.
  HWY_NOINLINE void run_round(Index steps) {
    copy_part(live_, planes::z, starts_, planes::z);
    for (int plane = planes::tangents; plane < plane_count_; plane += 2)
      copy_part(live_, plane, starts_, plane);
    pad(live_, loops_.untested_group);
    loops_.advance(iteration_, live_, steps);

    const Vector bound = hn::Set(tag, iteration_.bound);
    Index size = live_.size;
    Index escaped = 0;
    Index gap_count = 0;
    for (Index first = 0; first < size; first += lanes) {
      const Complex<Vector> z = load_part(live_, planes::z, first);
      const Complex<Vector> marked = load_part(live_, planes::mark, first);
      const auto cycling = hn::And(z.real == marked.real, z.imag == marked.imag);
      const auto within = z.norm() <= bound;
      std::uint32_t leaving = bits_of_mask(tag, hn::AndNot(cycling, within)) ^ ((1U << lanes) - 1);
      if (leaving == 0) continue;
      if (size - first < lanes) leaving &= (1U << (size - first)) - 1;
      for (std::uint32_t rest = leaving & ~bits_of_mask(tag, within); rest != 0; rest &= rest - 1) {
        const Index i = first + std::countr_zero(rest);
#pragma GCC unroll 4
        for (int plane = planes::c; plane < planes::mark; ++plane) {
          starts_.planes[plane][escaped] = live_.planes[plane][i];
        }
        copy_sample<planes::c>(starts_, i, escaped++);
      }
      for (; leaving != 0; leaving &= leaving - 1) {
        gaps_[gap_count++] = static_cast<std::int32_t>(first) + std::countr_zero(leaving);
      }
    }
    // From the back, so that the sample which fills a gap is one that stays.
    while (gap_count > 0) copy_sample<planes::tangents>(live_, --size, gaps_[--gap_count]);
    starts_.size = escaped;
    live_.size = size;
  }

  HWY_NOINLINE void replay(Index done, Index steps) {
    const Index size = starts_.size;
    if (size == 0) return;
    pad(starts_, loops_.tested_group);
    // All of these escape, so the live samples gain none.
    loops_.measure(iteration_, starts_, {0, size}, steps, results_, live_);
    take_roots(size);
    for (Index i = 0; i < size; ++i) {
      const auto sample = static_cast<Index>(starts_.planes[planes::place][i]);
      counts_[sample] = static_cast<std::int32_t>(done + results_.survived[i] + 1);
      if (value_count_ == 0) continue;
      values_[0][sample] = static_cast<float>(results_.values[0][i]);
      if (value_count_ == 1) continue;
      values_[1][sample] = static_cast<float>(results_.values[1][i]);
      values_[2][sample] = static_cast<float>(results_.values[2][i]);
    }
  }

  /// Where tested steps start: at first every sample, and then those that escaped in the latest round.
  List starts_;
  List live_;
  TestResults<Real> results_;
  /// The places in `live_` that a round has vacated.
  std::int32_t gaps_[direct_batch_size];
  const Job& job_;
  DirectLoops<Real> loops_;
  Real spacing_;
  Iteration<Real> iteration_;
  int plane_count_;
  /// The number that differs from sample to sample at the start.
  int point_plane_;
  bool knows_inside_;
  std::int32_t* counts_;
  float* values_[3] = {};
  int value_count_ = 0;
};

template <class Real>
void run_batch(const BatchOrder<Real>& order) {
  const auto& [job, lattice, reals, escapes, monitor, first, size] = order;
  const Index columns = lattice.columns.count;
  Batch<Real> batch(job, escapes, first);
  for (Index sample = first; sample < first + size;) {
    const Index x = sample % columns;
    const Index count = std::min(columns - x, first + size - sample);
    batch.add(&reals[x], static_cast<Real>(job.imag_at(lattice.rows[sample / columns])), count);
    sample += count;
  }
  batch.run(monitor);
}

}  // namespace

void run_f32_batch(const BatchOrder<float>& order) { run_batch(order); }
void run_f64_batch(const BatchOrder<double>& order) { run_batch(order); }

}  // namespace argand::fractal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argand::fractal::cpu {
namespace {

template <class Real>
Engine engine_of_batches(const Job& job, int threads, void (*run)(const BatchOrder<Real>&)) {
  return [=](const Lattice& lattice, const Escapes& escapes, Monitor& monitor) {
    std::vector<Real> reals(lattice.columns.count);
    for (Index x = 0; x < lattice.columns.count; ++x)
      reals[x] = static_cast<Real>(job.real_at(lattice.columns[x]));
    for_each_batch(lattice, direct_batch_size, threads, monitor, [&](Index first, Index size) {
      run({job, lattice, reals.data(), escapes, monitor, first, size});
    });
  };
}

}  // namespace

HWY_EXPORT(run_f32_batch);
HWY_EXPORT(run_f64_batch);

Engine f32_engine(const Job& job, int threads) {
  return engine_of_batches<float>(job, threads, HWY_DYNAMIC_DISPATCH(run_f32_batch));
}

Engine f64_engine(const Job& job, int threads) {
  return engine_of_batches<double>(job, threads, HWY_DYNAMIC_DISPATCH(run_f64_batch));
}

}  // namespace argand::fractal::cpu
#endif
