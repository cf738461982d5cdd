// The two inner loops of direct.cpp. Only these are compiled for each formula and each content, so they do
// nothing but load samples from a list, iterate them, and store them.
#if defined(ARGAND_FRACTAL_DIRECT_LOOPS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARGAND_FRACTAL_DIRECT_LOOPS
#undef ARGAND_FRACTAL_DIRECT_LOOPS
#else
#define ARGAND_FRACTAL_DIRECT_LOOPS
#endif

#include "fractal/cpu/direct.hpp"
#include "fractal/cpu/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace argand::fractal::cpu::HWY_NAMESPACE {

template <class Real>
using VectorOf = hn::Vec<hn::ScalableTag<Real>>;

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

template <class Real, class Expression, bool WithTangents>
class LoopsOf {
 public:
  static DirectLoops<Real> table() {
    return {State::size - 1,          tested_vectors * lanes, round_vectors * lanes,
            run_tested<WithTangents>, run_tested<true>,       run_untested};
  }

 private:
  using Tag = hn::ScalableTag<Real>;
  using CounterTag = hn::RebindToSigned<Tag>;
  using Vector = VectorOf<Real>;
  using State = Orbit<Vector, WithTangents ? Expression::tangents : 0>;
  static constexpr Tag tag{};
  static constexpr Index lanes = hn::MaxLanes(tag);
  static constexpr bool is_quadratic = std::is_same_v<Expression, Quadratic>;

  /// Independent vectors in flight: enough to hide the latency of a step, without running out of registers.
  static constexpr int round_vectors = WithTangents ? 2 : is_quadratic ? 6 : 3;
  static constexpr int tested_vectors = WithTangents || !is_quadratic ? 2 : 4;

  static HWY_INLINE Expression formula_of(const Iteration<Real>& iteration) {
    if constexpr (is_quadratic) {
      return {};
    } else {
      return {iteration.family, {iteration.power, hn::Set(tag, static_cast<Real>(iteration.power))}};
    }
  }

  static HWY_INLINE void load(State& state, const SampleList<Real>& list, Index z_at, Index tangents_at) {
    state.parts[0] = load_part(list, planes::z, z_at);
    if constexpr (State::size > 1) state.parts[1] = load_part(list, planes::tangents, tangents_at);
    if constexpr (State::size > 2) state.parts[2] = load_part(list, planes::tangents + 2, tangents_at);
  }

  static HWY_INLINE void store(const State& state, SampleList<Real>& list, Index i) {
    store_part(state.parts[0], list, planes::z, i);
    if constexpr (State::size > 1) store_part(state.parts[1], list, planes::tangents, i);
    if constexpr (State::size > 2) store_part(state.parts[2], list, planes::tangents + 2, i);
  }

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
    Vector norm = one.state.parts[0].norm();
    if constexpr (KeepsNorms) norm = one.norm = hn::IfThenElse(was_alive, norm, one.norm);
    if constexpr (WithTangents) {
      const Complex<Vector> gradient = one.state.scaled_gradient();
      one.scaled_gradient = {hn::IfThenElse(was_alive, gradient.real, one.scaled_gradient.real),
                             hn::IfThenElse(was_alive, gradient.imag, one.scaled_gradient.imag)};
    }
    const auto alive = norm <= bound;
    one.survived -= hn::BitCast(CounterTag(), hn::VecFromMask(tag, alive));
    return alive;
  }

  /// Whether any lane is left is asked after every second step.
  template <bool KeepsNorms>
  static void run_tested(const Iteration<Real>& iteration, const SampleList<Real>& starts, Stretch stretch,
                         Index steps, TestResults<Real>& results, SampleList<Real>& survivors) {
    const Expression formula = formula_of(iteration);
    const Vector c_spacing = hn::Set(tag, iteration.c_spacing);
    const Vector bound = hn::Set(tag, iteration.bound);
    const Vector zero = hn::Zero(tag);
    for (Index first = stretch.first; first < stretch.end; first += tested_vectors * lanes) {
      Watched group[tested_vectors];
#pragma GCC unroll 8
      for (int v = 0; v < tested_vectors; ++v) {
        Watched& one = group[v];
        load(one.state, starts, (first & stretch.z) + v * lanes, (first & stretch.tangents) + v * lanes);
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
          one.state.step(formula, one.c, c_spacing);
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
        if constexpr (WithTangents) {
          hn::Store(one.scaled_gradient.real / one.norm, tag, &results.values[1][i]);
          hn::Store(one.scaled_gradient.imag / one.norm, tag, &results.values[2][i]);
        }
      }
      if (pairs_left > 0) continue;
      const Index end = std::exchange(survivors.size, survivors.size + tested_vectors * lanes);
      survivors.planes[planes::place][end] = static_cast<Real>(first);
#pragma GCC unroll 8
      for (int v = 0; v < tested_vectors; ++v) store(group[v].state, survivors, end + v * lanes);
    }
  }

  static void run_untested(const Iteration<Real>& iteration, SampleList<Real>& list, Index steps) {
    const Expression formula = formula_of(iteration);
    const Vector c_spacing = hn::Set(tag, iteration.c_spacing);
    for (Index first = 0, end = list.size; first < end; first += round_vectors * lanes) {
      State group[round_vectors];
#pragma GCC unroll 8
      for (int v = 0; v < round_vectors; ++v) load(group[v], list, first + v * lanes, first + v * lanes);
      Index steps_left = steps;
      do {
#pragma GCC unroll 8
        for (int v = 0; v < round_vectors; ++v) {
          group[v].step(formula, load_part(list, planes::c, first + v * lanes), c_spacing);
        }
      } while (--steps_left != 0);
#pragma GCC unroll 8
      for (int v = 0; v < round_vectors; ++v) store(group[v], list, first + v * lanes);
    }
  }
};

template <class Real, class Expression>
DirectLoops<Real> loops_with(bool has_tangents) {
  return has_tangents ? LoopsOf<Real, Expression, true>::table() : LoopsOf<Real, Expression, false>::table();
}

template <class Real>
DirectLoops<Real> loops_for(const Job& job) {
  return job.is_quadratic() ? loops_with<Real, Quadratic>(job.has_slopes())
                            : loops_with<Real, Power<VectorOf<Real>>>(job.has_slopes());
}

}  // namespace argand::fractal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
