// The quick steps of a deep view: a round of them in plain doubles, without a branch. A round only notes
// whether anything happened that needs care. A sample for which it did is left as it was.
#if defined(ARGAND_FRACTAL_ROUNDS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARGAND_FRACTAL_ROUNDS
#undef ARGAND_FRACTAL_ROUNDS
#else
#define ARGAND_FRACTAL_ROUNDS
#endif

#include "fractal/cpu/cohort-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace argand::fractal::cpu::HWY_NAMESPACE {

class Rounds {
  using Number = Complex<Doubles>;
  static constexpr int block = 8;
  /// With a δ and a gain above these at the end of a round, nothing has underflowed during it.
  static constexpr double least_delta = 0x1p-640;
  static constexpr double least_square_gain = 0x1p-600;

 public:
  Rounds(const DeepWork& work, Cohort& cohort)
      : job_(work.job),
        reference_(*work.reference),
        planes_(job_),
        cohort_(cohort),
        machine_(work.steps, in_every_lane<double>, in_lanes<double>(0)),
        // A step that stretches a sample's surroundings 2^k times less than the reference's loses k bits.
        // High powers would need care all the time if they were held to the 8 bits of a square.
        square_loss_(job_.rule->traits.degree <= 2 ? 0x1p-16 : 0x1p-32) {}

  /// Takes the samples of a range from the place `first` to the place `last`, and picks those that it did.
  HWY_NOINLINE void run(const Orbit& orbit, Index first, Index last, Index begin, Index end) {
    for (Index i = begin; i < end; i += block * Doubles::count) {
      const Index vectors = std::min<Index>(block, divide_up(end - i, Doubles::count));
      bool is_any_fit = false;
      for (Index v = 0; v < block; ++v) {
        if (v < round_up(vectors, quadratic_vectors))
          is_any_fit |= mount(riders_[v], i + v * Doubles::count, end, first, last);
      }
      if (is_any_fit) ride(orbit, first, last, vectors);
      const Place& place = orbit.places[last];
      const Number point = in_lanes<double>(narrow(place.offset + reference_.anchor_points[place.anchor]));
      for (Index v = 0; v < vectors; ++v)
        cohort_.pick(i - begin + v * Doubles::count, dismount(riders_[v], i + v * Doubles::count, point));
    }
  }

 private:
  /// Independent vectors in flight, to hide the latency of a step.
  static constexpr int quadratic_vectors = 4;

  /// A vector of samples in plain numbers.
  struct Rider {
    Number delta;
    Number delta_c;
    /// These three share an exponent for each tangent.
    Number tangents[2];
    Number seeds[2];
    Doubles exponents[2];
    Doubles square_gain;
    /// The sign bit is set once a step has lost too much, or has escaped.
    Doubles alarm;
    Number trace;
    Doubles square_nearest;
    Flags is_fit;
  };

  static HWY_INLINE void raise_if_negative(Doubles& alarm, Doubles margin) {
    alarm.vector = hn::Or(alarm.vector, margin.vector);
  }

  /// As `narrow`, for a number whose exponent is at most 0.
  static HWY_INLINE Number narrowed(const WideLanes& number) {
    if (!(number.exponent < all(0)).any()) return number.mantissa();
    Doubles scale = select(number.exponent < all(-3), all(0), all(1));
    for (int units = 0; units < 3; ++units)
      scale = select(number.exponent < all(-units), scale * all(1 / Wide::unit), scale);
    return {number.real * scale, number.imag * scale};
  }

  HWY_INLINE bool mount(Rider& rider, Index i, Index end, Index first, Index last) {
    const WideLanes delta = cohort_.load_wide(DeepPlanes::delta, i);
    const Doubles head_start = cohort_.load(DeepPlanes::head_start, i);
    rider.is_fit =
        Flags::first(std::max<Index>(end - i, 0)) && delta.exponent >= all(-2) && delta.exponent <= all(0) &&
        head_start <= all(static_cast<double>(job_.iterations - last)) &&
        !is_strike(cohort_.load_size(DeepPlanes::slope, i), head_start + all(static_cast<double>(first)));
    rider.delta = choose(rider.is_fit, narrowed(delta), in_lanes<double>(0));
    rider.delta_c = narrowed(cohort_.load_wide(DeepPlanes::delta_c, i));
    rider.square_gain = rider.alarm = rider.square_nearest = all(1);
    for (int k = 0; k < job_.tangents; ++k) {
      const WideLanes tangent = cohort_.load_wide(DeepPlanes::tangent(k), i);
      const WideLanes seed = all(seeds_[k]);
      rider.exponents[k] = max(tangent.exponent, seed.exponent);
      rider.tangents[k] = tangent.mantissa_at(rider.exponents[k]);
      rider.seeds[k] = seed.mantissa_at(rider.exponents[k]);
    }
    if (job_.has_texture()) rider.trace = cohort_.load_complex(planes_.trace, i);
    return rider.is_fit.any();
  }

  /// Returns the lanes whose round was sound.
  HWY_INLINE Flags dismount(const Rider& rider, Index i, const Number& point) {
    const WideLanes delta{rider.delta.real, rider.delta.imag, all(0)};
    const Flags is_sound = rider.is_fit && negated_if_negative(all(1), rider.alarm) > all(0) &&
                           (point + rider.delta).norm() <= all(job_.escape_radius * job_.escape_radius) &&
                           delta.size() >= all(least_delta) && rider.square_gain >= all(least_square_gain) &&
                           rider.square_gain <= all(1 / least_square_gain);
    const bool is_any_tiny = (is_sound && delta.size() < all(1 / Wide::span)).any();
    cohort_.store(DeepPlanes::delta, i, is_sound, is_any_tiny ? delta.normalized().normalized() : delta);
    const WideLanes gain = wide_of(Number{sqrt(rider.square_gain), all(0)}, all(0));
    cohort_.store_size(DeepPlanes::slope, i, is_sound, cohort_.load_size(DeepPlanes::slope, i) * gain);
    for (int k = 0; k < job_.tangents; ++k)
      cohort_.store(DeepPlanes::tangent(k), i, is_sound,
                    wide_of(rider.tangents[k], rider.exponents[k]).normalized());
    if (job_.has_texture()) {
      cohort_.store(planes_.trace, i, is_sound, rider.trace);
      const WideLanes nearest = wide_of(Number{sqrt(rider.square_nearest), all(0)}, all(0));
      cohort_.store_size(planes_.nearest, i, is_sound,
                         smaller_of(nearest, cohort_.load_size(planes_.nearest, i)));
    }
    return is_sound;
  }

  HWY_INLINE void ride(const Orbit& orbit, Index first, Index last, Index vectors) {
    if (!job_.is_plain_quadratic()) return ride_tapes(orbit, first, last, vectors);
    const std::span<const Place> places(&orbit.places[first], last - first);
    for (Index v = 0; v < vectors; v += quadratic_vectors)
      job_.tangents > 0 ? ride_quadratic<true>(places, &riders_[v])
                        : ride_quadratic<false>(places, &riders_[v]);
  }

  /// The gain of z² + c is 2 |z|. Nothing here is const, since GCC 12 would then keep it in memory.
  template <bool WithTangent>
  HWY_NOINLINE void ride_quadratic(std::span<const Place> places, Rider* riders) const {
    Number deltas[quadratic_vectors];
    Number tangents[quadratic_vectors];
    Doubles norms[quadratic_vectors];
    Doubles alarms[quadratic_vectors];
#pragma GCC unroll 4
    for (int v = 0; v < quadratic_vectors; ++v) {
      deltas[v] = riders[v].delta;
      if constexpr (WithTangent) tangents[v] = riders[v].tangents[0];
      norms[v] = all(power_of_two(2 * static_cast<int>(places.size())));
      alarms[v] = all(1);
    }
    for (const Place& place : places) {
      Number point = in_lanes<double>(narrow(place.offset));
      Doubles least_norm = all(place.square_gain * (square_loss_ / 4));
#pragma GCC unroll 4
      for (int v = 0; v < quadratic_vectors; ++v) {
        auto z = perturbed(point, deltas[v]);
        Doubles norm = z.whole.norm();
        raise_if_negative(alarms[v], norm - least_norm);
        norms[v] = norms[v] * norm;
        // Only the difference and the tangent of c have a part in those of the result.
        if constexpr (WithTangent)
          tangents[v] = Quadratic()(Dual{z.whole, tangents[v]}, Dual{point, riders[v].seeds[0]}).tangent;
        deltas[v] = Quadratic()(z, perturbed(point, riders[v].delta_c)).delta;
      }
    }
#pragma GCC unroll 4
    for (int v = 0; v < quadratic_vectors; ++v) {
      riders[v].delta = deltas[v];
      if constexpr (WithTangent) riders[v].tangents[0] = tangents[v];
      riders[v].square_gain = norms[v];
      riders[v].alarm = alarms[v];
    }
  }

  HWY_NOINLINE void ride_tapes(const Orbit& orbit, Index first, Index last, Index vectors) {
    const int tangents = job_.tangents;
    for (Index v = 0; v < vectors; ++v) {
      machine_.input(Inputs::value)[v] = riders_[v].delta;
      machine_.input(Inputs::c)[v] = riders_[v].delta_c;
      for (int k = 0; k < tangents; ++k) {
        machine_.input(Inputs::tangent(k))[v] = riders_[v].tangents[k];
        machine_.input(Inputs::seed(k))[v] = riders_[v].seeds[k];
      }
    }
    for (Index at = first; at < last; ++at) {
      const Place& place = orbit.places[at];
      share(Inputs::reference(tangents), place.offset, vectors);
      for (int part = 0; part < reference_.fold_parts; ++part)
        share(Inputs::fold_part(tangents, part), orbit.folds[at * reference_.fold_parts + part], vectors);
      if (job_.may_return || job_.has_texture()) watch_points(place, vectors);
      machine_.run(place.anchor, vectors);
      const Doubles least = all(place.square_gain * square_loss_);
      const bool is_round = machine_.outputs() == 2 + tangents;
      for (Index v = 0; v < vectors; ++v) {
        const Doubles square_gain =
            is_round ? machine_.output(1 + tangents)[v].norm() : gain_of(machine_, tangents, v).norm();
        raise_if_negative(riders_[v].alarm, square_gain - least);
        riders_[v].square_gain = riders_[v].square_gain * square_gain;
      }
      machine_.feed(0, Inputs::value);
      for (int k = 0; k < tangents; ++k) machine_.feed(1 + k, Inputs::tangent(k));
    }
    for (Index v = 0; v < vectors; ++v) {
      riders_[v].delta = machine_.input(Inputs::value)[v];
      for (int k = 0; k < tangents; ++k) riders_[v].tangents[k] = machine_.input(Inputs::tangent(k))[v];
    }
  }

  HWY_INLINE void share(int input, const Wide& value, Index vectors) {
    const Number number = in_lanes<double>(narrow(value));
    for (Index v = 0; v < vectors; ++v) machine_.input(input)[v] = number;
  }

  HWY_INLINE void watch_points(const Place& place, Index vectors) {
    const Number anchor = in_lanes<double>(narrow(reference_.anchor_points[place.anchor]));
    const Number offset = in_lanes<double>(narrow(place.offset));
    for (Index v = 0; v < vectors; ++v) {
      Rider& rider = riders_[v];
      const Number from_anchor = offset + machine_.input(Inputs::value)[v];
      const Number z = anchor + from_anchor;
      raise_if_negative(rider.alarm, all(job_.escape_radius * job_.escape_radius) - z.norm());
      rider.square_nearest = min(rider.square_nearest, from_anchor.norm());
      if (job_.texture != Texture::none) rider.trace = traced(job_.texture, rider.trace, z);
    }
  }

  const Job& job_;
  const Reference& reference_;
  DeepPlanes planes_;
  Cohort& cohort_;
  Machine<Number, block> machine_;
  double square_loss_;
  Wide seeds_[2] = {job_.c_seed(0), job_.c_seed(1)};
  Rider riders_[block];
};

}  // namespace argand::fractal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
