// Perturbation with SIMD. See deep/perturbation-inl.hpp for the method.
//
// A cohort of samples marches along one orbit in step, so all lanes share each point and each skip. The
// orbit's skips form a tree. At each node the samples for which it holds take it, and the rest go down to its
// halves. Near the leaves they try a quick round of plain steps, and only those for which even the shortest
// goes wrong take careful steps in wide numbers. Only careful steps end a sample's march: it escapes, is
// caught, or waits to be rebased. The next march starts with those that wait.
//
// What happens to a sample depends on that sample alone, so no result depends on how they are grouped.
#include "fractal/cpu/deep.hpp"

#include "fractal/cpu/engine.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fractal/cpu/deep.cpp"
#include <hwy/foreach_target.h>
// Needs foreach_target.h before it.
#include "fractal/cpu/rounds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace argand::fractal::cpu::HWY_NAMESPACE {
namespace {

constexpr Index lanes = Doubles::count;

WideLanes wide_in_every_lane(const BigComplex& value) { return all(widen(value)); }

HWY_INLINE LinearOf<Doubles> all(const Linear& map) {
  return {HWY_NAMESPACE::all(map.across), HWY_NAMESPACE::all(map.up), HWY_NAMESPACE::all(map.exponent)};
}
using HWY_NAMESPACE::all;

/// True if c lies, by more than rounding, in one of the Mandelbrot set's two largest parts. Orbits near their
/// edge take millions of steps to be caught. It is given as c − 1/4, which keeps its digits at the cusp.
bool is_in_cardioid_or_disc(std::complex<double> from_cusp) {
  constexpr double margin = 1e-14;
  const double q = std::norm(from_cusp);
  const double x = from_cusp.real();
  const double quarter_y2 = from_cusp.imag() * from_cusp.imag() / 4;
  return q * (q + x) + margin * q * (q + std::abs(x)) < quarter_y2 * (1 - margin) ||
         std::norm(from_cusp + 1.25) + margin < 1.0 / 16;
}

class March {
  using Planes = DeepPlanes;
  static constexpr int block = 4;

 public:
  explicit March(const CohortOrder& order)
      : order_(order),
        job_(order.work.job),
        reference_(*order.work.reference),
        planes_(job_),
        cohort_(planes_, order.memory),
        rounds_(order.work, cohort_),
        machine_(order.work.steps, wide_in_every_lane, WideLanes::zero()),
        size_(order.size) {
    for (int k = 0; k < job_.tangents; ++k) {
      for (int v = 0; v < block; ++v) machine_.input(Inputs::seed(k))[v] = all(job_.c_seed(k));
    }
    enlist();
  }

  void run() {
    while (report_finished() > 0) {
      const double fate = cohort_.at(Planes::fate, 0);
      for (Index i = 0; i < size_; i += lanes)
        cohort_.pick(i, equal(cohort_.load(Planes::fate, i), all(fate)));
      marching_ = cohort_.gather_picked(0, size_);
      std::fill_n(&cohort_.at(Planes::fate, 0), marching_, Fate::going_on);
      follow(reference_.orbits[static_cast<std::size_t>(fate) - 1]);
      look_up();
    }
  }

 private:
  /// Returns how many are left.
  Index report_finished() {
    for (Index i = 0; i < size_; i += lanes)
      cohort_.pick(i, cohort_.load(Planes::fate, i) > all(Fate::going_on));
    const Index waiting = cohort_.gather_picked(0, size_);
    while (size_ > waiting) report(--size_);
    return size_;
  }

  void enlist() {
    const Index end = size_ + cohort_capacity - cohort_size;  // Lanes that overhang get harmless numbers too.
    const auto fill = [&](int plane, std::initializer_list<double> values) {
      for (const double value : values) std::fill_n(&cohort_.at(plane++, 0), end, value);
    };
    const auto fill_wide = [&](int plane, const Wide& value) {
      fill(plane, {value.real, value.imag, value.exponent});
    };
    fill_wide(Planes::delta, Wide::zero());
    fill_wide(Planes::delta_c, Wide::zero());
    fill(Planes::slope, {1, 0, 0, 0, 0, 1.0 + reference_.first_orbit});  // And on to the fate.
    for (int k = 0; k < job_.tangents; ++k) fill_wide(Planes::tangent(k), job_.z_seed(k));
    if (job_.has_texture()) fill(planes_.trace, {first_trace(job_.texture), first_trace(job_.texture), 1, 1});

    const int plane = job_.is_julia ? Planes::delta : Planes::delta_c;
    for (Index i = 0; i < size_; ++i) {
      const Wide offset = job_.spacing * widen(job_.half_steps(order_.sites, order_.first + i) / 2.0);
      cohort_.at(plane, i) = offset.real;
      cohort_.at(plane + 1, i) = offset.imag;
      cohort_.at(plane + 2, i) = offset.exponent;
      cohort_.at(Planes::sample, i) = static_cast<double>(order_.first + i);
      if (job_.knows_inside() && is_in_cardioid_or_disc(reference_.c_from_cusp + narrow(offset)))
        cohort_.at(Planes::fate, i) = Fate::caught;
    }
  }

  void look_up() {
    if (constexpr int turns_per_look = 64; ++turns_ % turns_per_look == 0) order_.monitor.poll();
  }

  void follow(const Orbit& orbit) {
    orbit_ = &orbit;
    step_carefully(0, 0);
    review(1, 0);
    if (orbit.steps() == 1) return;
    descend(std::ssize(orbit.skips.levels()) - 1, 0, 0);
    review(orbit.steps(), 0);
  }

  /// Takes the marching samples from `begin` on through one stretch.
  void descend(Index level, Index number, Index begin) {
    const std::vector<Skip>& skips = orbit_->skips.levels()[level];
    if (begin == marching_ || number >= std::ssize(skips)) return;
    if (skips[number].reach.real > 0) begin = take_skip(skips[number], begin);
    const Index first = 1 + number * (Skips::shortest << level);
    const Index last = std::min(first + (Skips::shortest << level), orbit_->steps());
    const Index end = level == long_round_level            ? gather_lingering(begin)
                      : level == round_level || level == 0 ? marching_
                                                           : begin;
    if (begin < end) {
      rounds_.run(*orbit_, first, last, begin, end);
      begin = cohort_.gather_picked(begin, end);
      look_up();
    }
    if (level > 0) {
      descend(level - 1, 2 * number, begin);
      return descend(level - 1, 2 * number + 1, begin);
    }
    for (Index place = first; place < last && begin < marching_; ++place) {
      review(place, begin);
      step_carefully(place, begin);
    }
  }

  /// Samples whose δ is too large for any skip, and yet whose slope is small, are most likely on their way
  /// into a cycle. Returns where they end.
  HWY_NOINLINE Index gather_lingering(Index begin) {
    const WideLanes least_delta = all(widen(0x1p-30));
    const WideLanes most_slope = all(widen(0x1p16));
    for (Index i = begin; i < marching_; i += lanes) {
      cohort_.pick(i - begin, is_smaller(least_delta, cohort_.load_wide(Planes::delta, i)) &&
                                  is_smaller(cohort_.load_size(Planes::slope, i), most_slope));
    }
    return cohort_.gather_picked(begin, marching_);
  }

  /// Returns where the samples begin for which it does not hold.
  HWY_NOINLINE Index take_skip(const Skip& skip, Index begin) {
    const WideLanes reach = all(skip.reach);
    for (Index i = begin; i < marching_; i += lanes)
      cohort_.pick(i - begin, is_smaller(cohort_.load_wide(Planes::delta, i), reach));
    const Index end = cohort_.gather_picked(begin, marching_);
    const LinearOf<Doubles> a = all(skip.a);
    const LinearOf<Doubles> b = all(skip.b);
    for (Index i = begin; i < end; i += lanes) {
      const Flags where = Flags::first(end - i);
      cohort_.store(Planes::delta, i, where,
                    a * cohort_.load_wide(Planes::delta, i) + b * cohort_.load_wide(Planes::delta_c, i));
      cohort_.store_size(Planes::slope, i, where, cohort_.load_size(Planes::slope, i) * all(skip.gain));
      for (int k = 0; k < job_.tangents; ++k)
        cohort_.store(Planes::tangent(k), i, where,
                      a * cohort_.load_wide(Planes::tangent(k), i) + b * machine_.input(Inputs::seed(k))[0]);
      if (job_.interior) come_near(i, where, all(skip.nearest));
    }
    return end;
  }

  HWY_INLINE void come_near(Index i, Flags where, const WideLanes& distance) {
    cohort_.store_size(planes_.nearest, i, where,
                       smaller_of(distance, cohort_.load_size(planes_.nearest, i)));
  }

  HWY_NOINLINE void leave_trace(Index i, Flags where, const Complex<Doubles>& z) {
    cohort_.store(planes_.trace, i, where, traced(job_.texture, cohort_.load_complex(planes_.trace, i), z));
  }

  HWY_NOINLINE void step_carefully(Index at, Index begin) {
    const Place& place = orbit_->places[at];
    const int tangents = job_.tangents;
    for (Index v = 0; v < std::min<Index>(block, divide_up(marching_ - begin, lanes)); ++v) {
      machine_.input(Inputs::reference(tangents))[v] = all(place.offset);
      for (int part = 0; part < reference_.fold_parts; ++part)
        machine_.input(Inputs::fold_part(tangents, part))[v] =
            all(orbit_->folds[at * reference_.fold_parts + part]);
    }
    for (Index first = begin; first < marching_; first += block * lanes) {
      const Index vectors = std::min<Index>(block, divide_up(marching_ - first, lanes));
      for (Index v = 0, i = first; v < vectors; ++v, i += lanes) {
        const WideLanes delta = machine_.input(Inputs::value)[v] = cohort_.load_wide(Planes::delta, i);
        machine_.input(Inputs::c)[v] = cohort_.load_wide(Planes::delta_c, i);
        for (int k = 0; k < tangents; ++k)
          machine_.input(Inputs::tangent(k))[v] = cohort_.load_wide(Planes::tangent(k), i);
        if (job_.texture == Texture::none) continue;
        leave_trace(i, Flags::first(marching_ - i),
                    plain_of(all(reference_.anchor_points[place.anchor] + place.offset)) + plain_of(delta));
      }
      machine_.run(place.anchor, vectors);
      for (Index v = 0, i = first; v < vectors; ++v, i += lanes) {
        const Flags where = Flags::first(marching_ - i);
        cohort_.store(Planes::delta, i, where, machine_.output(0)[v]);
        for (int k = 0; k < tangents; ++k)
          cohort_.store(Planes::tangent(k), i, where, machine_.output(1 + k)[v]);
        cohort_.store_size(Planes::slope, i, where,
                           cohort_.load_size(Planes::slope, i) * gain_of(machine_, tangents, v));
      }
    }
  }

  /// Decides the fate of the marching samples from `begin` on, which are all at that place.
  HWY_NOINLINE void review(Index at, Index begin) {
    const Place& place = orbit_->places[at];
    const std::span<const Reference::Neighbour> neighbours = reference_.neighbours[place.anchor];
    const Complex<Doubles> anchor = in_lanes<double>(narrow(reference_.anchor_points[place.anchor]));
    const Doubles limit = all(static_cast<double>(job_.iterations));
    const Doubles turns_per_step = all(at == 1 ? 1 / static_cast<double>(reference_.period) : 1);
    for (Index i = begin; i < marching_; i += lanes) {
      const Flags where = Flags::first(marching_ - i);
      const WideLanes delta = cohort_.load_wide(Planes::delta, i);
      WideLanes from_anchor = all(place.offset) + delta;
      const Complex<Doubles> z = anchor + plain_of(from_anchor);
      Doubles fate = all(1.0 + place.anchor);
      for (const auto& [number, apart] : neighbours) {
        const WideLanes from_other = all(place.offset + apart) + delta;
        fate = select(is_smaller(from_other, from_anchor), all(1.0 + number), fate);
        from_anchor = smaller_of(from_other, from_anchor);
      }
      if (job_.interior) come_near(i, where, modulus(from_anchor));
      if (at < orbit_->steps()) fate = select(is_smaller(from_anchor, delta), fate, all(Fate::going_on));

      const Doubles count = cohort_.load(Planes::head_start, i) + all(static_cast<double>(at));
      fate = select(count >= limit, all(Fate::at_limit), fate);
      const Flags strikes =
          where && is_strike(cohort_.load_size(Planes::slope, i), max(count * turns_per_step, all(1)));
      if (strikes.any()) fate = select(add_strike(i, strikes), all(Fate::caught), fate);
      const Flags escapes =
          where && count <= limit && !(z.norm() <= all(job_.escape_radius * job_.escape_radius));
      fate = select(escapes, all(Fate::escaped), fate);

      const Flags goes_on = equal(fate, all(Fate::going_on));
      cohort_.pick(i - begin, goes_on);
      const Flags leaves = where && !goes_on;
      if (!leaves.any()) continue;
      cohort_.store(Planes::fate, i, leaves, fate);
      cohort_.store(Planes::head_start, i, leaves, count);
      cohort_.store(Planes::delta, i, leaves,
                    choose(escapes, WideLanes{z.real, z.imag, all(0)}, from_anchor));
      if (job_.texture != Texture::none) leave_trace(i, escapes, z);
    }
    marching_ = cohort_.gather_picked(begin, marching_);
  }

  /// Returns the lanes that have had their last.
  HWY_INLINE Flags add_strike(Index i, Flags where) {
    const Doubles strikes = cohort_.load(Planes::strikes, i) + all(1);
    cohort_.store(Planes::strikes, i, where, strikes);
    cohort_.store_size(Planes::slope, i, where, WideLanes::one());
    return where && strikes >= all(reference_.strikes);
  }

  void report(Index i) {
    const Escapes& escapes = order_.escapes;
    const auto number = [&](int plane) { return cohort_.at(plane, i); };
    const auto wide = [&](int plane) { return Wide{number(plane), number(plane + 1), number(plane + 2)}; };
    const auto sample = static_cast<Index>(number(Planes::sample));
    const bool has_escaped = number(Planes::fate) == Fate::escaped;
    escapes.counts[sample] = has_escaped ? static_cast<std::int32_t>(number(Planes::head_start)) : -1;
    if (number(Planes::fate) == Fate::at_limit && escapes.undecided != nullptr) ++*escapes.undecided;
    if (!job_.has_norms()) return;

    const std::complex<double> z = has_escaped ? narrow(wide(Planes::delta)) : 1;
    escapes.norms[sample] = job_.stored_norm(std::norm(z));
    if (job_.has_texture()) {
      const double nearest = log2_of(Wide{number(planes_.nearest), 0, number(planes_.nearest + 1)});
      escapes.textures[sample] = static_cast<float>(has_escaped ? number(planes_.trace) : nearest);
      escapes.earlier_textures[sample] = static_cast<float>(number(planes_.trace + 1));
    }
    if (!job_.has_slopes()) return;
    const std::complex<double> across = narrow(wide(Planes::tangent(0))) / z;
    escapes.real_slopes[sample] = static_cast<float>(across.real());
    escapes.imag_slopes[sample] = static_cast<float>(
        job_.tangents == 1 ? -across.imag() : (narrow(wide(Planes::tangent(1))) / z).real());
  }

  const CohortOrder& order_;
  const Job& job_;
  const Reference& reference_;
  Planes planes_;
  Cohort cohort_;
  Rounds rounds_;
  Machine<WideLanes, block> machine_;
  const Orbit* orbit_ = nullptr;
  /// The samples that are marching come first, and then those that wait or have just finished.
  Index marching_ = 0;
  Index size_;
  Index turns_ = 0;
};

}  // namespace

void run_cohort(const CohortOrder& order) { March(order).run(); }

}  // namespace argand::fractal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argand::fractal::cpu {

HWY_EXPORT(run_cohort);

Engine deep_engine(const Job& job, std::shared_ptr<const Reference> reference, int threads) {
  std::vector<Tape> steps = reference->steps(job.tangents);
  return [work = DeepWork{job, std::move(reference), std::move(steps)}, threads](
             const Sites& sites, const Escapes& escapes, Monitor& monitor) {
    for_each_batch(sites, cohort_size, DeepPlanes::most * cohort_capacity * sizeof(double), threads, monitor,
                   [&](Index first, Index size, void* memory) {
                     HWY_DYNAMIC_DISPATCH(run_cohort)
                     ({work, sites, escapes, monitor, static_cast<double*>(memory), first, size});
                   });
  };
}

}  // namespace argand::fractal::cpu
#endif
