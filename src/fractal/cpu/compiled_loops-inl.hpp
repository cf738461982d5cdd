// The loops of direct.cpp for the named formulas. They are compiled for each number of tangents, and keep
// their samples in registers.
#if defined(ARGAND_FRACTAL_COMPILED_LOOPS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARGAND_FRACTAL_COMPILED_LOOPS
#undef ARGAND_FRACTAL_COMPILED_LOOPS
#else
#define ARGAND_FRACTAL_COMPILED_LOOPS
#endif

#include <bit>

#include "fractal/cpu/direct.hpp"
#include "fractal/cpu/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace argand::fractal::cpu::HWY_NAMESPACE {

#include "fractal/cpu/compiled_steps-inl.hpp"

template <class Real>
HWY_INLINE Complex<VectorOf<Real>> load_part(const SampleList<Real>& list, int plane, Index i) {
  const hn::ScalableTag<Real> tag;
  return {hn::Load(tag, &list.planes[plane][i]), hn::Load(tag, &list.planes[plane + 1][i])};
}

template <class Real>
HWY_INLINE void store_part(const Complex<VectorOf<Real>>& part, SampleList<Real>& list, int plane, Index i) {
  const hn::ScalableTag<Real> tag;
  hn::Store(part.real, tag, &list.planes[plane][i]);
  hn::Store(part.imag, tag, &list.planes[plane + 1][i]);
}

template <class Real, template <class> class Step, int Tangents>
class CompiledLoops final : public DirectLoops<Real> {
  using Tag = hn::ScalableTag<Real>;
  using CounterTag = hn::RebindToSigned<Tag>;
  using Vector = VectorOf<Real>;
  static constexpr Tag tag{};
  static constexpr Index lanes = hn::MaxLanes(tag);

  /// Independent vectors in flight: enough to hide the latency of a step, without running out of registers.
  static constexpr int round_vectors = Tangents > 0 ? 2 : 6;
  static constexpr int tested_vectors = Tangents > 0 ? 2 : 4;

 public:
  explicit CompiledLoops(const Job& job)
      : DirectLoops<Real>(tested_vectors * lanes, round_vectors * lanes),
        step_(job),
        bound_(static_cast<Real>(job.escape_radius * job.escape_radius)) {}

  void run_tested(const SampleList<Real>& starts, Stretch stretch, Index /*done*/, Index steps,
                  bool needs_values, TestResults<Real>& results, SampleList<Real>& survivors) override {
    needs_values ? run_tested<true>(starts, stretch, steps, results, survivors)
                 : run_tested<(Tangents > 0)>(starts, stretch, steps, results, survivors);
  }

  void run_untested(SampleList<Real>& list, Index /*done*/, Index steps) override {
    Step<Real> step = step_;
    for (Index first = 0, end = list.size; first < end; first += round_vectors * lanes) {
      State group[round_vectors];
#pragma GCC unroll 8
      for (int v = 0; v < round_vectors; ++v) group[v].load(list, first + v * lanes, first + v * lanes);
      Index steps_left = steps;
      do {
#pragma GCC unroll 8
        for (int v = 0; v < round_vectors; ++v) step(group[v], load_part(list, planes::c, first + v * lanes));
      } while (--steps_left != 0);
#pragma GCC unroll 8
      for (int v = 0; v < round_vectors; ++v) group[v].store(list, first + v * lanes);
    }
  }

 private:
  struct State : Iterate<Real, Tangents> {
    HWY_INLINE void load(const SampleList<Real>& list, Index z_at, Index rest_at) {
      this->z = load_part(list, planes::z, z_at);
#pragma GCC unroll 2
      for (int k = 0; k < Tangents; ++k) this->tangents[k] = load_part(list, planes::rest + 2 * k, rest_at);
    }

    HWY_INLINE void store(SampleList<Real>& list, Index i) const {
      store_part(this->z, list, planes::z, i);
#pragma GCC unroll 2
      for (int k = 0; k < Tangents; ++k) store_part(this->tangents[k], list, planes::rest + 2 * k, i);
    }
  };

  /// A vector of samples that is tested after each step.
  struct Watched {
    State state;
    Complex<Vector> c;
    hn::Vec<CounterTag> survived;
    /// At each lane's escape, or else at the last step, if they are kept.
    Vector norm;
    Complex<Vector> scaled_gradient;
  };

  /// Returns the lanes that are alive. Without `KeepsNorms`, escaped lanes just go on growing.
  template <bool KeepsNorms>
  static HWY_INLINE hn::Mask<Tag> test(Watched& one, Vector bound) {
    const auto was_alive = one.norm <= bound;
    Vector norm = one.state.z.norm();
    if constexpr (KeepsNorms) norm = one.norm = hn::IfThenElse(was_alive, norm, one.norm);
    if constexpr (Tangents > 0) {
      const Complex<Vector>& z = one.state.z;
      const Complex<Vector>& across = one.state.tangents[0];
      Complex<Vector> up{hn::Neg(across.imag), across.real};
      if constexpr (Tangents == 2) up = one.state.tangents[1];
      const Complex<Vector> gradient = scaled_gradient(z, across, up);
      one.scaled_gradient = {hn::IfThenElse(was_alive, gradient.real, one.scaled_gradient.real),
                             hn::IfThenElse(was_alive, gradient.imag, one.scaled_gradient.imag)};
    }
    const auto alive = norm <= bound;
    const CounterTag counters;
    if constexpr (HWY_TARGET == HWY_AVX3) {  // It adds under a mask in one instruction.
      one.survived =
          hn::IfThenElse(hn::RebindMask(counters, alive), one.survived + hn::Set(counters, 1), one.survived);
    } else {
      one.survived -= hn::BitCast(counters, hn::VecFromMask(tag, alive));
    }
    return alive;
  }

  /// Whether any lane is left is asked after every second step.
  template <bool KeepsNorms>
  void run_tested(const SampleList<Real>& starts, Stretch stretch, Index steps, TestResults<Real>& results,
                  SampleList<Real>& survivors) const {
    Step<Real> step = step_;
    const Vector bound = hn::Set(tag, bound_);
    const Vector zero = hn::Zero(tag);
    for (Index first = stretch.first; first < stretch.end; first += tested_vectors * lanes) {
      Watched group[tested_vectors];
#pragma GCC unroll 8
      for (int v = 0; v < tested_vectors; ++v) {
        Watched& one = group[v];
        one.state.load(starts, (first & stretch.z) + v * lanes, (first & stretch.rest) + v * lanes);
        one.c = load_part(starts, planes::c, (first & stretch.c) + v * lanes);
        one.survived = hn::Zero(CounterTag());
        one.norm = one.scaled_gradient.real = one.scaled_gradient.imag = zero;
      }
      Index pairs_left = (steps + 1) / 2;
      do {
        auto any_alive = hn::MaskFromVec(zero);
#pragma GCC unroll 8
        for (int turn = 0; turn < 2 * tested_vectors; ++turn) {
          Watched& one = group[turn % tested_vectors];
          step(one.state, one.c);
          const auto alive = test<KeepsNorms>(one, bound);
          if (turn >= tested_vectors) any_alive = hn::Or(any_alive, alive);
        }
        if (hn::AllFalse(tag, any_alive)) break;
      } while (--pairs_left != 0);
#pragma GCC unroll 8
      for (int v = 0; v < tested_vectors; ++v) {
        const Watched& one = group[v];
        const Index i = first + v * lanes;
        hn::Store(one.survived, CounterTag(), &results.survived[i]);
        if constexpr (KeepsNorms) hn::Store(one.norm, tag, &results.values[0][i]);
        if constexpr (Tangents > 0) {
          hn::Store(one.scaled_gradient.real / one.norm, tag, &results.values[1][i]);
          hn::Store(one.scaled_gradient.imag / one.norm, tag, &results.values[2][i]);
        }
      }
      if (pairs_left > 0) continue;
      const Index end = std::exchange(survivors.size, survivors.size + tested_vectors * lanes);
      survivors.planes[planes::place][end] = static_cast<Real>(first);
#pragma GCC unroll 8
      for (int v = 0; v < tested_vectors; ++v) group[v].state.store(survivors, end + v * lanes);
    }
  }

  Step<Real> step_;
  /// The square of the escape radius.
  Real bound_;
};

}  // namespace argand::fractal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
