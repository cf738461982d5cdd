// The iteration and its derivatives, over any number type: SIMD vectors on the CPU, symbolic values on a GPU.
//
// This file has no guard and no namespace. Each engine includes it inside a namespace of its own, which is
// how Highway gets one copy for each instruction set. The engine first declares, for its numbers:
//
//     mul_add(a, b, c)        a·b + c
//     neg_mul_add(a, b, c)    c − a·b
//     negated_if_negative(a, sign)

template <class Number>
struct Complex {
  Number real;
  Number imag;

  /// |z|².
  [[nodiscard, gnu::always_inline]] Number norm() const { return mul_add(real, real, imag * imag); }

  [[nodiscard, gnu::always_inline]] Complex times(const Complex& other) const {
    return {neg_mul_add(imag, other.imag, real * other.real), mul_add(imag, other.real, real * other.imag)};
  }

  [[nodiscard, gnu::always_inline]] Complex times_plus(const Complex& other, const Complex& summand) const {
    return {mul_add(real, other.real, neg_mul_add(imag, other.imag, summand.real)),
            mul_add(real, other.imag, mul_add(imag, other.real, summand.imag))};
  }
};

/// z, and then its tangents: how it changes from a sample to the next to the right, and to the next above.
/// Where the formula is analytic the second tangent is i times the first, and is left out.
template <class Number, int Tangents>
struct Orbit {
  static constexpr int size = 1 + Tangents;

  /// |z|² times the gradient of ln |z| over the picture.
  [[nodiscard, gnu::always_inline]] Complex<Number> scaled_gradient() const {
    const Complex<Number>& z = parts[0];
    const Complex<Number>& last = parts[Tangents];
    const Number across = mul_add(z.real, parts[1].real, z.imag * parts[1].imag);
    if constexpr (Tangents == 1) return {across, neg_mul_add(z.real, last.imag, z.imag * last.real)};
    return {across, mul_add(z.real, last.real, z.imag * last.imag)};
  }

  Complex<Number> parts[size];
};

/// z ← z² + c.
template <class Number>
struct Quadratic {
  static constexpr int tangents = 1;

  template <int Tangents>
  [[gnu::always_inline]] void step(Orbit<Number, Tangents>& orbit, const Complex<Number>& c) const {
    Complex<Number>& z = orbit.parts[0];
    const Number twice_real = z.real + z.real;
    if constexpr (Tangents > 0) {
      const Complex<Number> tangent = orbit.parts[1].times({twice_real, z.imag + z.imag});
      orbit.parts[1] = {tangent.real + c_spacing, tangent.imag};
    }
    z = {mul_add(z.real, z.real, neg_mul_add(z.imag, z.imag, c.real)), mul_add(twice_real, z.imag, c.imag)};
  }

  /// How far c moves from one sample to the next: zero for a Julia set.
  Number c_spacing;
};

/// What a family does to z, and so to its tangents, before the power. It must keep |z|.
template <class Number, int Tangents>
[[gnu::always_inline]] inline void fold(Family family, Orbit<Number, Tangents>& orbit) {
  const Complex<Number> z = orbit.parts[0];
  for (Complex<Number>& part : orbit.parts) {
    switch (family) {
      case Family::standard:
        break;
      case Family::burning_ship:
        part = {negated_if_negative(part.real, z.real), negated_if_negative(part.imag, z.imag)};
        break;
    }
  }
}

/// z ← fold(z)^power + c.
template <class Number>
struct Power {
  static constexpr int tangents = 2;

  template <int Tangents>
  [[gnu::always_inline]] void step(Orbit<Number, Tangents>& orbit, const Complex<Number>& c) const {
    Complex<Number>& z = orbit.parts[0];
    fold(family, orbit);
    Complex<Number> lower = z;  // Becomes z^(power − 1), by squaring and multiplying.
    for (unsigned bit = std::bit_floor(power - 1) / 2; bit != 0; bit /= 2) {
      lower = lower.times(lower);
      if (((power - 1) & bit) != 0) lower = lower.times(z);
    }
    if constexpr (Tangents > 0) {
      const Complex<Number> slope{lower.real * power_as_number, lower.imag * power_as_number};
      const Complex<Number> across = orbit.parts[1].times(slope);
      const Complex<Number> up = orbit.parts[2].times(slope);
      orbit.parts[1] = {across.real + c_spacing, across.imag};
      orbit.parts[2] = {up.real, up.imag + c_spacing};
    }
    z = lower.times_plus(z, c);
  }

  Number c_spacing;
  Number power_as_number;
  unsigned power;
  Family family;
};
