// The steps that are compiled into the loops of compiled_loops-inl.hpp, of which this is a part. Each rounds
// z exactly as its tape does. No number in them is const, since GCC 12 would then keep it in memory.

template <class Real>
using VectorOf = hn::Vec<hn::ScalableTag<Real>>;

/// What a step changes, for a vector of samples.
template <class Real, int Tangents>
struct Iterate {
  Complex<VectorOf<Real>> z;
  Complex<VectorOf<Real>> tangents[std::max(Tangents, 1)];
};

/// z² + c, with at most one tangent.
template <class Real>
class QuadraticStep {
  using Vector = VectorOf<Real>;

 public:
  explicit QuadraticStep(const Job& job) : seed_(in_lanes<Real>(narrow(job.c_seed(0))).real.vector) {}

  template <int Tangents>
  HWY_INLINE void operator()(Iterate<Real, Tangents>& now, const Complex<Vector>& c) const {
    if constexpr (Tangents == 0) {
      now.z = Quadratic()(now.z, c);
    } else {
      auto next = Quadratic()(Dual{now.z, now.tangents[0]}, Dual{c, PurelyReal<Vector>{{seed_, seed_}}});
      now.z = next.value;
      now.tangents[0] = next.tangent;
    }
  }

 private:
  Vector seed_;
};

/// wⁿ + c, where w is z as its family mirrors it. The slope is n wⁿ⁻¹, which is most of the way to wⁿ.
template <class Real>
class PowerStep {
  using Vector = VectorOf<Real>;
  using Number = Complex<Vector>;

 public:
  explicit PowerStep(const Job& job)
      : lower_power_(job.rule->traits.degree - 1),
        family_(*job.rule->family),
        power_(real_of<Lanes<Real>>(job.rule->traits.degree).vector) {
    for (int k = 0; k < job.tangents; ++k) {
      const Complex<Lanes<Real>> seed = in_lanes<Real>(narrow(job.c_seed(k)));
      seeds_[k] = {seed.real.vector, seed.imag.vector};
    }
  }

  template <int Tangents>
  HWY_INLINE void operator()(Iterate<Real, Tangents>& now, const Number& c) const {
    if constexpr (Tangents != 1) mirror(now);  // Only a formula without mirrorings has one tangent.
    Number lower = now.z;
    for (unsigned bit = first_bit_; bit != 0; bit /= 2) {
      lower = square(lower);
      if ((lower_power_ & bit) != 0) lower = now.z * lower;
    }
    Number slope{power_ * lower.real, power_ * lower.imag};
#pragma GCC unroll 2
    for (int k = 0; k < Tangents; ++k) now.tangents[k] = slope * now.tangents[k] + seeds_[k];
    now.z = now.z * lower + c;
  }

 private:
  template <int Tangents>
  HWY_INLINE void mirror(Iterate<Real, Tangents>& now) const {
    Number side = now.z;
    switch (family_) {
      case Family::standard:
        return;
      case Family::burning_ship:
        break;
      case Family::tricorn:
        side = {power_, hn::Neg(power_)};  // Any point of the lower right quadrant.
    }
    now.z = mirrored(now.z, side);
#pragma GCC unroll 2
    for (int k = 0; k < Tangents; ++k) now.tangents[k] = mirrored(now.tangents[k], side);
  }

  unsigned lower_power_;
  unsigned first_bit_ = std::bit_floor(lower_power_) / 2;
  Family family_;
  Vector power_;
  Number seeds_[2] = {};
};
