// Escape counts with SIMD.
//
// Testing for escape costs as much as the step itself, and a vector is only as fast as its slowest lane. So a
// batch of samples is tested at every step only at first, while most of them leave. The rest go on in rounds
// without tests. One found outside after a round is replayed from the round's start to find its exact step,
// and a live sample takes its lane. This is sound because the loops keep an escaped orbit from returning.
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
#include "fractal/cpu/compiled_loops-inl.hpp"
#include "fractal/cpu/taped_loops-inl.hpp"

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
  Batch(const BatchOrder<Real>& order, DirectLoops<Real>& loops)
      : starts_(order.memory.starts),
        live_(order.memory.live),
        results_(order.memory.results),
        gaps_(order.memory.gaps),
        job_(order.job),
        loops_(loops),
        bound_(static_cast<Real>(job_.escape_radius * job_.escape_radius)),
        plane_count_(planes::count(job_)),
        point_plane_(job_.is_julia ? planes::z : planes::c),
        knows_inside_(job_.knows_inside()),
        counts_(order.escapes.counts + order.first),
        undecided_(order.escapes.undecided) {
    const Escapes& all = order.escapes;
    float* const targets[] = {all.norms, all.real_slopes, all.imag_slopes, all.textures,
                              all.earlier_textures};
    for (int kind = 0; kind < std::ssize(targets); ++kind) {
      if (targets[kind] != nullptr)
        values_[value_count_++] = {results_.values[kind], targets[kind] + order.first};
    }
    if (job_.interior) interiors_ = all.textures + order.first;
  }

  void add(std::complex<Real> point) {
    starts_.planes[point_plane_][starts_.size] = point.real();
    starts_.planes[point_plane_ + 1][starts_.size++] = point.imag();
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
    if (done == job_.iterations && undecided_ == nullptr && !job_.interior) return;
    enlist(static_cast<std::int32_t>(done));
    for (Index marked = 0; done < job_.iterations && live_.size > 0;) {
      if (done >= marked + marked / 2) {
        copy_planes(live_, planes::z, live_, planes::mark, 2);
        marked = done;
      }
      // Whole turns of a hybrid, so that a z which comes back does so at the same step of it.
      const Index wanted =
          round_up(std::clamp(done / 8 / 12 * 12, shortest_round, longest_round), job_.phases());
      const Index steps = std::min(wanted, job_.iterations - done);
      run_round(done, steps);
      replay(done, steps);
      done += steps;
      monitor.poll();
    }
    for (Index i = 0; job_.interior && i < live_.size; ++i) report_interior(i);
    if (undecided_ != nullptr) *undecided_ += live_.size;
  }

 private:
  void report_interior(Index i) {
    const Real square = std::max(live_.planes[planes::nearest(job_)][i], std::numeric_limits<Real>::min());
    interiors_[static_cast<Index>(live_.planes[planes::place][i])] =
        static_cast<float>(std::log2(square) / 2);
  }

  /// Sets a plane of the starts in whole vectors, of which the last may overhang.
  HWY_NOINLINE void fill(int plane, Index first, Index count, Real value) {
    Real* const end = &starts_.planes[plane][first + count];
    for (Real* at = end - count; at < end; at += 2 * lanes) {
      hn::StoreU(hn::Set(tag, value), tag, at);
      hn::StoreU(hn::Set(tag, value), tag, at + lanes);
    }
  }

  HWY_NOINLINE static void copy_planes(const List& source, int from, List& target, int to, int count) {
    for (int k = 0; k < count; ++k) std::copy_n(source.planes[from + k], source.size, target.planes[to + k]);
  }

  /// Calls `body` with each plane of a list before the plane `End`, and with the rest.
  template <int End, class Body>
  HWY_INLINE void for_each_plane(List& list, const Body& body) const {
#pragma GCC unroll 8
    for (int plane = 0; plane < End; ++plane) body(list.planes[plane]);
    for (int plane = planes::rest; plane < plane_count_; ++plane) body(list.planes[plane]);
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
    pad(list, group, planes::rest, plane_count_);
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
    const auto share = [&](int plane, std::complex<double> value) HWY_ATTR {
      fill(plane, 0, loops_.tested_group, static_cast<Real>(value.real()));
      fill(plane + 1, 0, loops_.tested_group, static_cast<Real>(value.imag()));
    };
    share(job_.is_julia ? planes::c : planes::z, job_.fixed);
    for (int k = 0; k < job_.tangents; ++k) share(planes::rest + 2 * k, narrow(job_.z_seed(k)));
    if (!job_.has_texture()) return;
    share(planes::trace(job_), {first_trace(job_.texture), first_trace(job_.texture)});
    fill(planes::nearest(job_), 0, loops_.tested_group, bound_);
  }

  /// Gives every sample its result so far, and leaves the groups that have survivors in `live_`.
  HWY_NOINLINE void open(Index steps) {
    const Index size = starts_.size;
    const Index group = loops_.tested_group;
    const Index end = round_up(size, group);
    pad(starts_, group, point_plane_, point_plane_ + 2);
    share_starts();
    Stretch stretch{
        .first = 0, .end = end, .z = job_.is_julia ? -1 : 0, .c = job_.is_julia ? 0 : -1, .rest = 0};
    for (; stretch.first < end; stretch.first = stretch.end + group) {
      if (knows_inside_) stretch.end = next_group_inside(stretch.first, end);
      if (stretch.first < stretch.end)
        loops_.run_tested(starts_, stretch, 0, steps, value_count_ > 0, results_, live_);
      for (Index i = stretch.end; i < std::min(stretch.end + group, end); i += lanes) {
        const hn::RebindToSigned<Tag> counters;
        hn::Store(hn::Set(counters, opening_steps), counters, &results_.survived[i]);
        for (int value = 0; value < value_count_; ++value) {
          hn::Store(hn::Zero(tag), tag, &values_[value].found[i]);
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
      std::copy_n(values_[value].found, size, values_[value].target);
  }

  /// See `Job::norm_root`.
  HWY_NOINLINE void take_roots(Index size) {
    if (value_count_ == 0 || job_.norm_root() == 1) return;
    for (Real* norms = results_.values[0]; norms < results_.values[0] + size; norms += lanes) {
      hn::Store(hn::Sqrt(hn::Sqrt(hn::Sqrt(hn::Load(tag, norms)))), tag, norms);
    }
  }

  /// Completes the groups in `live_`, and keeps only those of their samples that are still open.
  HWY_NOINLINE void enlist(std::int32_t steps) {
    const Vector size = hn::Set(tag, static_cast<Real>(starts_.size));
    Index kept = 0;
    for (Index i = 0; i < live_.size;) {
      auto place = static_cast<Index>(live_.planes[planes::place][i]);
      for (const Index end = i + loops_.tested_group; i < end; i += lanes, place += lanes) {
        const Vector places = hn::Iota(tag, static_cast<Real>(place));
        const hn::RebindToSigned<Tag> counters;
        const auto has_survived =
            hn::Load(counters, &results_.survived[place]) > hn::Set(counters, steps - 1);
        auto is_open = hn::And(hn::RebindMask(tag, has_survived), places < size);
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
  HWY_NOINLINE void run_round(Index done, Index steps) {
    copy_planes(live_, planes::z, starts_, planes::z, 2);
    copy_planes(live_, planes::rest, starts_, planes::rest, plane_count_ - planes::rest);
    pad(live_, loops_.untested_group);
    loops_.run_untested(live_, done, steps);

    const Vector bound = hn::Set(tag, bound_);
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
      for (std::uint32_t rest = job_.interior ? leaving : 0; rest != 0; rest &= rest - 1)
        report_interior(first + std::countr_zero(rest));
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
    while (gap_count > 0) copy_sample<planes::rest>(live_, --size, gaps_[--gap_count]);
    starts_.size = escaped;
    live_.size = size;
  }

  HWY_NOINLINE void replay(Index done, Index steps) {
    const Index size = starts_.size;
    if (size == 0) return;
    pad(starts_, loops_.tested_group);
    // All of these escape, so the live samples gain none.
    loops_.run_tested(starts_, {0, size}, done, steps, true, results_, live_);
    take_roots(size);
    for (Index i = 0; i < size; ++i) {
      const auto sample = static_cast<Index>(starts_.planes[planes::place][i]);
      counts_[sample] = static_cast<std::int32_t>(done + results_.survived[i] + 1);
      for (int value = 0; value < value_count_; ++value)
        values_[value].target[sample] = static_cast<float>(values_[value].found[i]);
    }
  }

  /// One of `TestResults::values` that the job wants, and where it goes.
  struct Value {
    Real* found;
    float* target;
  };

  List& starts_;
  List& live_;
  TestResults<Real>& results_;
  std::int32_t* gaps_;
  const Job& job_;
  DirectLoops<Real>& loops_;
  Real bound_;
  int plane_count_;
  /// The number that differs from sample to sample at the start.
  int point_plane_;
  bool knows_inside_;
  std::int32_t* counts_;
  std::atomic<Index>* undecided_;
  Value values_[5] = {};
  int value_count_ = 0;
  float* interiors_ = nullptr;
};

template <class Real>
void run_with(const BatchOrder<Real>& order, DirectLoops<Real>&& loops) {
  const Job& job = order.job;
  Batch<Real> batch(order, loops);
  for (Index sample = order.first, end = sample + order.size; sample < end;) {
    const std::complex<Real> point = job.point_at<Real>(job.half_steps(order.sites, sample));
    if (order.reals.empty()) {
      batch.add(point);
      ++sample;
      continue;
    }
    const Index x = sample % std::ssize(order.reals);
    const Index count = std::min(std::ssize(order.reals) - x, end - sample);
    batch.add(&order.reals[x], point.imag(), count);
    sample += count;
  }
  batch.run(order.monitor);
}

template <class Real>
void run_batch(const BatchOrder<Real>& order) {
  const Job& job = order.job;
  if (job.is_plain_quadratic()) {
    return job.tangents == 0 ? run_with(order, CompiledLoops<Real, QuadraticStep, 0>(job))
                             : run_with(order, CompiledLoops<Real, QuadraticStep, 1>(job));
  }
  if (job.is_plain_power()) {
    return job.tangents == 0   ? run_with(order, CompiledLoops<Real, PowerStep, 0>(job))
           : job.tangents == 1 ? run_with(order, CompiledLoops<Real, PowerStep, 1>(job))
                               : run_with(order, CompiledLoops<Real, PowerStep, 2>(job));
  }
  run_with(order, TapedLoops<Real>(job, order.schedule));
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
  return [=, schedule = Schedule(direct_steps(*job.rule, job.tangents))](
             const Sites& sites, const Escapes& escapes, Monitor& monitor) {
    const bool is_upright = job.across == 1.0 && job.up.real() == 0 && sites.scattered.empty();
    std::vector<Real> reals(is_upright ? sites.columns.count : 0);
    for (Index x = 0; x < std::ssize(reals); ++x)
      reals[x] = job.point_at<Real>(job.half_steps(sites, x)).real();
    for_each_batch(
        sites, direct_batch_size, sizeof(BatchMemory<Real>), threads, monitor,
        [&](Index first, Index size, void* memory) {
          run({job, schedule, sites, reals, escapes, monitor, *new (memory) BatchMemory<Real>, first, size});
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
