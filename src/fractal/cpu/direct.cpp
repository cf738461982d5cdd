// Escape counts with SIMD.
//
// Testing for escape costs as much as the step itself, and a vector is only as fast as its slowest lane. So a
// batch of samples is tested at every step only at first, while most of them leave. The rest go on in rounds
// without tests. One found outside after a round is replayed from the round's start to find its exact step,
// and a live sample takes its lane. This is sound because an orbit that has escaped never returns.
//
// A sample that comes back to the very same bits will never escape, and leaves too (Brent's cycle test).
#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <vector>

#include "fractal/cpu/engine.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fractal/cpu/direct.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace argand::fractal::cpu::HWY_NAMESPACE {
namespace {

#include "fractal/cpu/vectors-inl.hpp"

/// Enough samples that few lanes idle at the end of a round, and few enough to stay near the processor.
constexpr Index batch_size = 2048;
/// The steps that are tested one by one. Moving a sample through the rounds costs about as much as these.
constexpr Index opening_steps = 128;
/// Long rounds test less often, and short ones replay less. Rounds grow with the age of their samples.
constexpr Index shortest_round = 36;
constexpr Index longest_round = 240;

template <class Real, template <class> class Rule, bool WithTangents>
class Batch {
  using Tag = hn::ScalableTag<Real>;
  using Vector = hn::Vec<Tag>;
  using Mask = hn::Mask<Tag>;
  using Counter = hn::Vec<hn::RebindToSigned<Tag>>;
  using State = Orbit<Vector, WithTangents ? Rule<Vector>::tangents : 0>;
  static constexpr Tag tag{};
  static constexpr Index lanes = hn::MaxLanes(tag);
  static constexpr bool is_quadratic = std::is_same_v<Rule<Vector>, Quadratic<Vector>>;

  /// Independent vectors in flight: enough to hide the latency of a step, without running out of registers.
  static constexpr int round_vectors = WithTangents ? 2 : is_quadratic ? 6 : 3;
  static constexpr int tested_vectors = WithTangents || !is_quadratic ? 2 : 4;
  /// Room for the last group of vectors to overhang.
  static constexpr Index capacity = batch_size + 8 * 16;

 public:
  /// The batch starts at the sample `first` of `escapes`.
  Batch(const Job& job, const Escapes& escapes, Index first) : job_(job), escapes_(escapes), first_(first) {
    const auto spacing = static_cast<Real>(narrow(job.spacing).real());
    z_spacing_ = job.is_julia ? spacing : 0;
    rule_.c_spacing = hn::Set(tag, job.is_julia ? 0 : spacing);
    if constexpr (!is_quadratic) {
      rule_.power_as_number = hn::Set(tag, static_cast<Real>(job.power));
      rule_.power = job.power;
      rule_.family = job.family;
    }
  }

  /// Adds samples of one row.
  void add(const Real* reals, Real imag, Index count) {
    std::copy_n(reals, count, &points_[0][size_]);
    std::fill_n(&points_[1][size_], count, imag);
    size_ += count;
  }

  void run(Monitor& monitor) {
    Index done = std::min(opening_steps, job_.iterations);
    escapes_.norms != nullptr ? open<true>(done) : open<WithTangents>(done);
    for (Index marked = 0; done < job_.iterations && live_.size > 0;) {
      if (done >= marked + marked / 2) {
        for (int part = 0; part < 2; ++part)
          std::copy_n(live_.planes[part], live_.size, live_.planes[mark + part]);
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
  // The planes of a list of samples: the state, then c, the place in the batch, and an earlier z.
  static constexpr int constant = 2 * State::size;
  static constexpr int place = constant + 2;
  static constexpr int mark = place + 1;

  template <int Planes>
  struct List {
    template <class Source>
    void set(Index i, const Source& source, Index from) {
      for (int plane = 0; plane < Planes; ++plane) planes[plane][i] = source.planes[plane][from];
    }

    /// Fills the last group with copies of a sample, which cost no extra steps.
    void pad(Index group_size) {
      for (Index i = size; i < round_up(size, group_size); ++i) set(i, *this, size - 1);
    }

    [[nodiscard]] HWY_INLINE Complex<Vector> load(int plane, Index i) const {
      return {hn::Load(tag, &planes[plane][i]), hn::Load(tag, &planes[plane + 1][i])};
    }

    [[nodiscard]] HWY_INLINE State state(Index i) const {
      State result;
      for (int part = 0; part < State::size; ++part) result.parts[part] = load(2 * part, i);
      return result;
    }

    HWY_ALIGN Real planes[Planes][capacity];
    Index size = 0;
  };

  /// A vector of samples that is tested after each step.
  struct Watched {
    State state;
    Complex<Vector> c;
    /// The steps that each lane has survived.
    Counter survived;
    /// At each lane's escape, or else at the last step, if they are kept.
    Vector norm;
    Complex<Vector> scaled_gradient;
  };

  [[nodiscard]] HWY_INLINE Vector bound() const {
    return hn::Set(tag, static_cast<Real>(job_.escape_radius * job_.escape_radius));
  }

  /// Returns the lanes that are alive in any vector. Without `KeepsNorms`, escaped lanes just go on growing.
  template <bool KeepsNorms>
  HWY_INLINE static Mask tested_step(Watched (&group)[tested_vectors], const Rule<Vector>& rule,
                                     Vector limit) {
    Mask any_alive = hn::FirstN(tag, 0);
#pragma GCC unroll 8
    for (Watched& one : group) {
      rule.step(one.state, one.c);
      const Mask was_alive = one.norm <= limit;
      Vector norm = one.state.parts[0].norm();
      if constexpr (KeepsNorms) norm = one.norm = hn::IfThenElse(was_alive, norm, one.norm);
      if constexpr (WithTangents) {
        const Complex<Vector> gradient = one.state.scaled_gradient();
        one.scaled_gradient = {hn::IfThenElse(was_alive, gradient.real, one.scaled_gradient.real),
                               hn::IfThenElse(was_alive, gradient.imag, one.scaled_gradient.imag)};
      }
      const Mask alive = norm <= limit;
      one.survived -= hn::BitCast(hn::RebindToSigned<Tag>(), hn::VecFromMask(tag, alive));
      any_alive = hn::Or(any_alive, alive);
    }
    return any_alive;
  }

  /// Returns true if a lane may still be alive. That is asked after every second step.
  template <bool KeepsNorms>
  HWY_INLINE bool run_tested(Watched (&group)[tested_vectors], Index steps) const {
    const Vector limit = bound();
    const Rule<Vector> rule = rule_;
    if (steps % 2 != 0) tested_step<KeepsNorms>(group, rule, limit);
    for (Index pair = steps / 2; pair > 0; --pair) {
      tested_step<KeepsNorms>(group, rule, limit);
      if (hn::AllFalse(tag, tested_step<KeepsNorms>(group, rule, limit))) return false;
    }
    return true;
  }

  static HWY_INLINE Watched watch(const State& state, const Complex<Vector>& c) {
    const Vector zero = hn::Zero(tag);
    return {state, c, hn::Zero(hn::RebindToSigned<Tag>()), zero, {zero, zero}};
  }

  /// What the engine gives for each sample of a list.
  struct Results {
    HWY_ALIGN hwy::MakeSigned<Real> survived[capacity];
    HWY_ALIGN Real values[3][capacity];
  };

  template <bool KeepsNorms>
  HWY_INLINE void keep(const Watched& one, Index i) {
    hn::Store(one.survived, hn::RebindToSigned<Tag>(), &results_.survived[i]);
    if constexpr (KeepsNorms) {
      const bool takes_root = !is_quadratic && job_.norm_root() > 1;
      hn::Store(takes_root ? hn::Sqrt(hn::Sqrt(hn::Sqrt(one.norm))) : one.norm, tag, &results_.values[0][i]);
    }
    if constexpr (WithTangents) {
      hn::Store(one.scaled_gradient.real / one.norm, tag, &results_.values[1][i]);
      hn::Store(one.scaled_gradient.imag / one.norm, tag, &results_.values[2][i]);
    }
  }

  [[nodiscard]] std::array<float*, 3> value_targets() const {
    return {escapes_.norms, escapes_.real_slopes, escapes_.imag_slopes};
  }

  [[nodiscard]] HWY_INLINE Watched start(Index i) const {
    const Vector zero = hn::Zero(tag);
    const Complex<Vector> point{hn::Load(tag, &points_[0][i]), hn::Load(tag, &points_[1][i])};
    State state;
    state.parts[0] = job_.is_julia ? point : Complex<Vector>{zero, zero};
    if constexpr (State::size > 1) state.parts[1] = {hn::Set(tag, z_spacing_), zero};
    if constexpr (State::size > 2) state.parts[2] = {zero, hn::Set(tag, z_spacing_)};
    if (!job_.is_julia) return watch(state, point);
    return watch(state, {hn::Set(tag, static_cast<Real>(job_.constant.real())),
                         hn::Set(tag, static_cast<Real>(job_.constant.imag()))});
  }

  /// The lanes that lie, by more than rounding, in the Mandelbrot set's cardioid or its largest disc.
  [[nodiscard]] HWY_INLINE Mask is_known_inside(const Complex<Vector>& c) const {
    if (!is_quadratic || job_.is_julia) return hn::FirstN(tag, 0);
    const Vector margin = hn::Set(tag, 8 * std::numeric_limits<Real>::epsilon());
    const Vector quarter = hn::Set(tag, 0.25);
    const Complex<Vector> from_cusp{c.real - quarter, c.imag};
    const Vector q = from_cusp.norm();
    const Complex<Vector> from_disc{c.real + hn::Set(tag, 1), c.imag};
    return hn::Or(mul_add(q, q + from_cusp.real, margin) < quarter * c.imag * c.imag,
                  from_disc.norm() + margin < quarter * quarter);
  }

  /// Appends the lanes that are still open to the live samples.
  HWY_INLINE void enlist(const Watched& one, Index i) {
    const Vector places = hn::Iota(tag, static_cast<Real>(i));
    const Mask alive =
        hn::And(one.state.parts[0].norm() <= bound(), places < hn::Set(tag, static_cast<Real>(size_)));
    const Mask open = hn::AndNot(is_known_inside(one.c), alive);
    const auto append = [&](int plane, Vector values) HWY_ATTR {
      return static_cast<Index>(hn::CompressStore(values, open, tag, &live_.planes[plane][live_.size]));
    };
    for (int part = 0; part < State::size; ++part) {
      append(2 * part, one.state.parts[part].real);
      append(2 * part + 1, one.state.parts[part].imag);
    }
    append(constant, one.c.real);
    append(constant + 1, one.c.imag);
    live_.size += append(place, places);
  }

  /// Gives every sample its result so far, and keeps those that are still open.
  template <bool KeepsNorms>
  HWY_NOINLINE void open(Index steps) {
    constexpr Index group_size = tested_vectors * lanes;
    for (Real* plane : points_)
      std::fill(plane + size_, plane + round_up(size_, group_size), plane[size_ - 1]);
    for (Index first = 0; first < size_; first += group_size) {
      Watched group[tested_vectors];
      bool all_inside = true;
#pragma GCC unroll 8
      for (int v = 0; v < tested_vectors; ++v) {
        group[v] = start(first + v * lanes);
        all_inside = all_inside && hn::AllTrue(tag, is_known_inside(group[v].c));
      }
      const bool goes_on = !all_inside && run_tested<KeepsNorms>(group, steps) && steps < job_.iterations;
#pragma GCC unroll 8
      for (int v = 0; v < tested_vectors; ++v) {
        keep<KeepsNorms>(group[v], first + v * lanes);
        if (goes_on) enlist(group[v], first + v * lanes);
      }
      if (all_inside) std::fill_n(&results_.survived[first], group_size, steps);
    }
    std::transform(
        results_.survived, results_.survived + size_, escapes_.counts + first_,
        [all = static_cast<std::int32_t>(steps)](auto survived) {
          return static_cast<std::int32_t>(survived) == all ? -1 : static_cast<std::int32_t>(survived) + 1;
        });
    for (int value = 0; float* target : value_targets()) {
      if (target != nullptr) std::copy_n(results_.values[value++], size_, target + first_);
    }
  }

  /// Advances the live samples, and moves those that escape, as they were before, to `escaped_`. It goes from
  /// the back, so that the sample which fills a gap has already had its turn.
  HWY_NOINLINE void run_round(Index steps) {
    constexpr Index group_size = round_vectors * lanes;
    const Rule<Vector> rule = rule_;
    live_.pad(group_size);
    escaped_.size = 0;
    for (Index first = round_up(live_.size, group_size) - group_size; first >= 0; first -= group_size) {
      State group[round_vectors];
#pragma GCC unroll 8
      for (int v = 0; v < round_vectors; ++v) group[v] = live_.state(first + v * lanes);
      for (Index step = 0; step < steps; ++step) {
#pragma GCC unroll 8
        for (int v = 0; v < round_vectors; ++v) rule.step(group[v], live_.load(constant, first + v * lanes));
      }
#pragma GCC unroll 8
      for (int v = round_vectors - 1; v >= 0; --v) settle(group[v], first + v * lanes);
    }
  }

  /// Stores a vector after its round. Lanes that have overflowed to NaN count as outside.
  HWY_INLINE void settle(const State& state, Index first) {
    const Complex<Vector>& z = state.parts[0];
    const Complex<Vector> marked = live_.load(mark, first);
    const std::uint32_t used = (1U << std::clamp<Index>(live_.size - first, 0, lanes)) - 1;
    const std::uint32_t outside = used & ~bits_of_mask(tag, z.norm() <= bound());
    const std::uint32_t cycling =
        used & bits_of_mask(tag, hn::And(z.real == marked.real, z.imag == marked.imag));
    for (std::uint32_t rest = outside; rest != 0; rest &= rest - 1) {
      escaped_.set(escaped_.size++, live_, first + std::countr_zero(rest));
    }
    for (int part = 0; part < State::size; ++part) {
      hn::Store(state.parts[part].real, tag, &live_.planes[2 * part][first]);
      hn::Store(state.parts[part].imag, tag, &live_.planes[2 * part + 1][first]);
    }
    for (std::uint32_t gaps = outside | cycling; gaps != 0; gaps ^= std::bit_floor(gaps)) {
      live_.set(first + 31 - std::countl_zero(gaps), live_, --live_.size);
    }
  }

  HWY_NOINLINE void replay(Index done, Index steps) {
    constexpr Index group_size = tested_vectors * lanes;
    escaped_.pad(group_size);
    for (Index first = 0; first < escaped_.size; first += group_size) {
      Watched group[tested_vectors];
#pragma GCC unroll 8
      for (int v = 0; v < tested_vectors; ++v) {
        group[v] = watch(escaped_.state(first + v * lanes), escaped_.load(constant, first + v * lanes));
      }
      run_tested<true>(group, steps);
#pragma GCC unroll 8
      for (int v = 0; v < tested_vectors; ++v) keep<true>(group[v], first + v * lanes);
    }
    for (Index i = 0; i < escaped_.size; ++i) {
      const Index sample = first_ + static_cast<Index>(escaped_.planes[place][i]);
      escapes_.counts[sample] = static_cast<std::int32_t>(done + results_.survived[i] + 1);
      for (int value = 0; float* target : value_targets()) {
        if (target != nullptr) target[sample] = static_cast<float>(results_.values[value++][i]);
      }
    }
  }

  Rule<Vector> rule_;
  HWY_ALIGN Real points_[2][capacity];
  List<mark + 2> live_;
  List<mark> escaped_;
  Results results_;
  const Job& job_;
  Escapes escapes_;
  Index first_;
  Index size_ = 0;
  Real z_spacing_;
};

template <class Real, class AnyBatch>
void run_batches(const Job& job, int threads, const Lattice& lattice, const Escapes& escapes,
                 Monitor& monitor) {
  const Index columns = lattice.columns.count;
  std::vector<Real> reals(columns);
  for (Index x = 0; x < columns; ++x) reals[x] = static_cast<Real>(job.real_at(lattice.columns[x]));
  for_each_batch(lattice, batch_size, threads, monitor, [&](Index first, Index size) HWY_ATTR {
    AnyBatch batch(job, escapes, first);
    for (Index sample = first; sample < first + size;) {
      const Index x = sample % columns;
      const Index count = std::min(columns - x, first + size - sample);
      batch.add(&reals[x], static_cast<Real>(job.imag_at(lattice.rows[sample / columns])), count);
      sample += count;
    }
    batch.run(monitor);
  });
}

template <class Real>
auto runner_for(const Job& job) {
  if (job.content == Content::distance) {
    return job.is_quadratic() ? run_batches<Real, Batch<Real, Quadratic, true>>
                              : run_batches<Real, Batch<Real, Power, true>>;
  }
  return job.is_quadratic() ? run_batches<Real, Batch<Real, Quadratic, false>>
                            : run_batches<Real, Batch<Real, Power, false>>;
}

}  // namespace

Engine make_direct_engine(const Job& job, Arithmetic arithmetic, int threads) {
  return std::bind_front(arithmetic == Arithmetic::f32 ? runner_for<float>(job) : runner_for<double>(job),
                         job, threads);
}

}  // namespace argand::fractal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argand::fractal::cpu {

HWY_EXPORT(make_direct_engine);

Engine direct_engine(const Job& job, Arithmetic arithmetic, int threads) {
  return HWY_DYNAMIC_DISPATCH(make_direct_engine)(job, arithmetic, threads);
}

}  // namespace argand::fractal::cpu
#endif
