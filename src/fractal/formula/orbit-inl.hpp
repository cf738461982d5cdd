// The state of a sample that is iterated by itself, without a reference. See formulas-inl.hpp.

/// z, and then its tangents: how it changes from a sample to the next to the right, and to the next above.
/// Where the formula is analytic the second tangent is i times the first, and is left out.
template <class Real, int Tangents>
struct Orbit {
  static constexpr int size = 1 + Tangents;

  /// `c_spacing` is how far c moves from one sample to the next: zero for a Julia set. Nothing here is const,
  /// since GCC 12 would then keep it in memory.
  [[gnu::always_inline]] void step(const auto& formula, const Complex<Real>& c, const Real& c_spacing) {
    PurelyReal<Real> c_across{{c_spacing, {}}};
    if constexpr (Tangents == 0) {
      parts[0] = formula(parts[0], c);
    } else if constexpr (Tangents == 1) {
      auto next = formula(Dual{parts[0], parts[1]}, Dual{c, c_across});
      *this = {{next.value, next.tangent}};
    } else {
      PurelyImaginary<Real> c_up{{{}, c_spacing}};
      auto next =
          formula(Dual{parts[0], TangentPair{parts[1], parts[2]}}, Dual{c, TangentPair{c_across, c_up}});
      *this = {{next.value, next.tangent.across, next.tangent.up}};
    }
  }

  /// |z|² times the gradient of ln |z| over the picture.
  [[nodiscard, gnu::always_inline]] Complex<Real> scaled_gradient() const {
    const Complex<Real>& z = parts[0];
    const Complex<Real>& last = parts[Tangents];
    const Real across = mul_add(z.real, parts[1].real, z.imag * parts[1].imag);
    if constexpr (Tangents == 1) return {across, neg_mul_add(z.real, last.imag, z.imag * last.real)};
    return {across, mul_add(z.real, last.real, z.imag * last.imag)};
  }

  Complex<Real> parts[size];
};
