// Perturbation with SIMD.
//
// Each lane holds a sample at its own place in the reference, and takes rounds of plain steps without a
// branch. A round only notes whether z came much closer to 0 than δ is, which would lose bits. Such a lane,
// and one that has escaped, goes back to the round's start and to the `Walker`, as does one that can skip.
#include <algorithm>
#include <bit>

#include "fractal/cpu/engine.hpp"
#include "fractal/cpu/walker.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fractal/cpu/deep.cpp"
#include <hwy/foreach_target.h>
// Needs foreach_target.h before it.
#include "fractal/cpu/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace argand::fractal::cpu::HWY_NAMESPACE {
namespace {

/// Enough samples that the lanes idle little while the last of them finish.
constexpr Index deep_batch_size = 1024;
/// A round is repeated carefully if |z| falls below |δ| by this factor: the bits that one step may lose.
constexpr double tolerated_loss = 256;

using Tag = hn::ScalableTag<double>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag{};
constexpr int lanes = hn::MaxLanes(tag);

/// The numbers at `step` of every second pointer, one after the other. Gathers would be several times slower.
template <class Part>
HWY_INLINE hn::Vec<Part> load_pairs(Part part, const double* const* pointers, Index step) {
  if constexpr (hn::MaxLanes(Part()) <= 2) {
    return hn::LoadU(part, pointers[0] + 2 * step);
  } else {
#if HWY_TARGET != HWY_SCALAR
    const hn::Half<Part> half;
    return hn::Combine(part, load_pairs(half, pointers + hn::MaxLanes(half), step),
                       load_pairs(half, pointers, step));
#endif
  }
}

HWY_INLINE Complex<Vector> load_points(const double* const* pointers, Index step) {
#if HWY_TARGET == HWY_SCALAR
  return {hn::Set(tag, pointers[0][2 * step]), hn::Set(tag, pointers[0][2 * step + 1])};
#else
  const Vector even = load_pairs(tag, pointers, step);
  const Vector odd = load_pairs(tag, pointers + 1, step);
  return {hn::InterleaveLower(tag, even, odd), hn::InterleaveUpper(tag, even, odd)};
#endif
}

HWY_INLINE Complex<Vector> in_every_lane(std::complex<double> a) {
  return {hn::Set(tag, a.real()), hn::Set(tag, a.imag())};
}

HWY_INLINE Vector sum_of_parts(const Complex<Vector>& a) { return hn::Abs(a.real) + hn::Abs(a.imag); }

template <bool WithTangents>
class Lanes {
  /// Independent vectors in flight, to hide the latency of a step.
  static constexpr int vectors = WithTangents ? 2 : 3;
  static constexpr int size = vectors * lanes;

 public:
  Lanes(const Walker& walker, const Lattice& lattice, const Escapes& escapes, Monitor& monitor)
      : walker_(walker), lattice_(lattice), escapes_(escapes), monitor_(monitor) {}

  void run(Index first, Index count) {
    next_ = first;
    end_ = first + count;
    for (int lane = 0; lane < size; ++lane) refill(lane);
    for (Index round = 1; busy_ != 0; ++round) {
      const std::uint32_t sound = run_round();
      for (std::uint32_t rest = busy_; rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        review(lane, (sound >> lane & 1) != 0);
      }
      if (constexpr Index rounds_per_look = 1024; round % rounds_per_look == 0) monitor_.poll();
    }
  }

 private:
  struct Plane {
    [[nodiscard]] HWY_INLINE Complex<Vector> load(int v) const {
      return {hn::Load(tag, &reals[v * lanes]), hn::Load(tag, &imags[v * lanes])};
    }
    HWY_INLINE void store(int v, const Complex<Vector>& values) {
      hn::Store(values.real, tag, &reals[v * lanes]);
      hn::Store(values.imag, tag, &imags[v * lanes]);
    }
    [[nodiscard]] Wide get(int lane) const { return widen(reals[lane], imags[lane]); }
    void set(int lane, const Wide& value) {
      const std::complex<double> plain = narrow(value);
      reals[lane] = plain.real();
      imags[lane] = plain.imag();
    }

    HWY_ALIGN double reals[size];
    HWY_ALIGN double imags[size];
  };

  /// Advances the lanes whose round turns out sound, and returns a bit for each of them.
  HWY_NOINLINE std::uint32_t run_round() {
    const Complex<Vector> reference_c = in_every_lane(narrow(walker_.reference_c()));
    const Complex<Vector> c_spacing = in_every_lane(narrow(walker_.c_spacing()).real());
    Complex<Vector> deltas[vectors];
    Complex<Vector> tangents[vectors];
    Vector losses[vectors];  // The sign bit is set once a step has lost too much.
#pragma GCC unroll 4
    for (int v = 0; v < vectors; ++v) {
      deltas[v] = deltas_.load(v);
      tangents[v] = tangents_.load(v);
      losses[v] = hn::Zero(tag);
    }
    for (Index step = 0; step < round_steps; ++step) {
#pragma GCC unroll 4
      for (int v = 0; v < vectors; ++v) {
        // z and c are not const, since GCC 12 would then keep them in memory.
        auto z = perturbed(load_points(&pointers_[v * lanes], step), deltas[v]);
        losses[v] = hn::Or(losses[v], neg_mul_add(sum_of_parts(z.reference), hn::Set(tag, 1 / tolerated_loss),
                                                  sum_of_parts(z.whole)));
        auto c = perturbed(reference_c, delta_cs_.load(v));
        if constexpr (WithTangents) {
          tangents[v] = deep_formula(Dual{z.whole, tangents[v]}, Dual{c.whole, c_spacing}).tangent;
        }
        deltas[v] = deep_formula(z, c).delta;
      }
    }
    std::uint32_t all_sound = 0;
    const Vector bound = hn::Set(tag, walker_.job().escape_radius * walker_.job().escape_radius);
#pragma GCC unroll 4
    for (int v = 0; v < vectors; ++v) {
      const Complex<Vector> z = load_points(&pointers_[v * lanes], round_steps) + deltas[v];
      const Vector larger = hn::Max(hn::Abs(deltas[v].real), hn::Abs(deltas[v].imag));
      const Vector loss =
          hn::Or(losses[v], mul_add(sum_of_parts(z), hn::Set(tag, tolerated_loss), hn::Neg(larger)));
      const auto sound = hn::And(hn::And(z.norm() <= bound, larger >= hn::Set(tag, least_plain_delta)),
                                 hn::CopySign(bound, loss) == bound);
      const auto commit = [&](Plane& plane, const Complex<Vector>& now) HWY_ATTR {
        const Complex<Vector> old = plane.load(v);
        plane.store(v,
                    {hn::IfThenElse(sound, now.real, old.real), hn::IfThenElse(sound, now.imag, old.imag)});
      };
      commit(deltas_, deltas[v]);
      if constexpr (WithTangents) commit(tangents_, tangents[v]);
      hn::Store(larger, tag, &larger_parts_[v * lanes]);
      all_sound |= bits_of_mask(tag, sound) << (v * lanes);
    }
    return all_sound;
  }

  HWY_INLINE void review(int lane, bool is_sound) {
    Walk& walk = walks_[lane];
    if (is_sound) {
      walk.place += round_steps;
      walk.count += round_steps;
      pointers_[lane] += 2 * round_steps;
      if (--rounds_left_[lane] > 0 && !walker_.should_skip(walk.place, larger_parts_[lane])) return;
    }
    walk.delta = deltas_.get(lane);
    if constexpr (WithTangents) walk.tangent = tangents_.get(lane);
    walker_.advance(walk, is_sound ? 0 : round_steps, escapes_, monitor_) ? seat(lane) : refill(lane);
  }

  void seat(int lane) {
    const Walk& walk = walks_[lane];
    deltas_.set(lane, walk.delta);
    delta_cs_.set(lane, walk.delta_c);
    tangents_.set(lane, walk.tangent);
    pointers_[lane] = reinterpret_cast<const double*>(walker_.plain_points() + walk.place);
    rounds_left_[lane] = walker_.rounds_left(walk.place, walk.count);
  }

  /// Gives the lane the next sample that needs a round, or else zeros to idle on.
  void refill(int lane) {
    while (next_ < end_) {
      const auto [y, x] = std::div(next_, lattice_.columns.count);
      walks_[lane] = walker_.start(lattice_.rows[y], lattice_.columns[x], next_++);
      if (walker_.advance(walks_[lane], 0, escapes_, monitor_)) {
        busy_ |= 1U << lane;
        return seat(lane);
      }
      monitor_.poll();
    }
    static constexpr double zeros[2 * (round_steps + 1)] = {};
    busy_ &= ~(1U << lane);
    pointers_[lane] = zeros;
    for (Plane* plane : {&deltas_, &delta_cs_, &tangents_}) plane->set(lane, {});
  }

  Plane deltas_;
  Plane delta_cs_;
  Plane tangents_;
  HWY_ALIGN double larger_parts_[size];
  const double* pointers_[size];
  Index rounds_left_[size];
  Walk walks_[size];
  /// A bit for each lane that holds a sample.
  std::uint32_t busy_ = 0;
  Index next_ = 0;
  Index end_ = 0;
  const Walker& walker_;
  const Lattice& lattice_;
  const Escapes& escapes_;
  Monitor& monitor_;
};

}  // namespace

void run_deep(const Walker& walker, int threads, const Lattice& lattice, const Escapes& escapes,
              Monitor& monitor) {
  for_each_batch(lattice, deep_batch_size, threads, monitor, [&](Index first, Index count) HWY_ATTR {
    if (walker.job().has_slopes()) {
      Lanes<true>(walker, lattice, escapes, monitor).run(first, count);
    } else {
      Lanes<false>(walker, lattice, escapes, monitor).run(first, count);
    }
  });
}

}  // namespace argand::fractal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argand::fractal::cpu {

HWY_EXPORT(run_deep);

Engine deep_engine(const Job& job, std::shared_ptr<const Reference> reference, int threads) {
  return [walker = Walker(job, std::move(reference)), threads](const Lattice& lattice, const Escapes& escapes,
                                                               Monitor& monitor) {
    HWY_DYNAMIC_DISPATCH(run_deep)(walker, threads, lattice, escapes, monitor);
  };
}

}  // namespace argand::fractal::cpu
#endif
