// Complex numbers over any reals: doubles, SIMD vectors, or a kernel's symbolic values. See formulas-inl.hpp.
//
// Some results remember how they came about, so that `a * b + c` can take four fused operations and not six.
// Their own value is then unused, and the compiler drops it.

template <class Real>
struct Complex {
  /// |z|².
  [[nodiscard, gnu::always_inline]] Real norm() const { return mul_add(real, real, imag * imag); }

  Real real;
  Real imag;
};

template <class Real>
struct Product : Complex<Real> {
  Complex<Real> a;
  Complex<Real> b;
};

template <class Real>
struct Square : Complex<Real> {
  Complex<Real> root;
};

/// Numbers with one part that is known to be zero, which therefore need not be added.
template <class Real>
struct PurelyReal : Complex<Real> {};
template <class Real>
struct PurelyImaginary : Complex<Real> {};

template <class Real>
[[gnu::always_inline]] inline Complex<Real> operator+(const Complex<Real>& a, const Complex<Real>& b) {
  return {a.real + b.real, a.imag + b.imag};
}

template <class Real>
[[gnu::always_inline]] inline Complex<Real> operator+(const Product<Real>& product, const Complex<Real>& c) {
  const Complex<Real>& a = product.a;
  const Complex<Real>& b = product.b;
  return {mul_add(b.real, a.real, neg_mul_add(b.imag, a.imag, c.real)),
          mul_add(b.real, a.imag, mul_add(b.imag, a.real, c.imag))};
}

template <class Real>
[[gnu::always_inline]] inline Complex<Real> operator+(const Square<Real>& square, const Complex<Real>& c) {
  const Complex<Real>& z = square.root;
  const Real twice_real = z.real + z.real;
  return {mul_add(z.real, z.real, neg_mul_add(z.imag, z.imag, c.real)), mul_add(twice_real, z.imag, c.imag)};
}

template <class Real, std::derived_from<Complex<Real>> Number>
[[gnu::always_inline]] inline Complex<Real> operator+(const Number& a, const PurelyReal<Real>& b) {
  return {a.real + b.real, a.imag};
}

template <class Real, std::derived_from<Complex<Real>> Number>
[[gnu::always_inline]] inline Complex<Real> operator+(const Number& a, const PurelyImaginary<Real>& b) {
  return {a.real, a.imag + b.imag};
}

template <class Real>
[[gnu::always_inline]] inline Product<Real> product_of(const Complex<Real>& a, const Complex<Real>& b) {
  return {{neg_mul_add(b.imag, a.imag, b.real * a.real), mul_add(b.imag, a.real, b.real * a.imag)}, a, b};
}

template <class Real>
[[gnu::always_inline]] inline Product<Real> operator*(const Complex<Real>& a, const Complex<Real>& b) {
  return product_of(a, b);
}

template <class Real>
[[gnu::always_inline]] inline Square<Real> square(const Complex<Real>& z) {
  return {product_of(z, z), z};
}

template <class Real>
[[gnu::always_inline]] inline Complex<Real> twice(const Complex<Real>& z) {
  return z + z;
}

/// A whole number from 2 on, and the same as a real.
template <class Real>
struct Exponent {
  unsigned whole;
  Real real;
};

/// z · z^(exponent − 1), the latter by squaring and multiplying.
template <class Real>
[[gnu::always_inline]] inline Product<Real> raised(const Complex<Real>& z, const Exponent<Real>& exponent) {
  const unsigned rest = exponent.whole - 1;
  Complex<Real> lower = z;
  for (unsigned bit = std::bit_floor(rest) / 2; bit != 0; bit /= 2) {
    lower = lower * lower;
    if ((rest & bit) != 0) lower = z * lower;
  }
  return product_of(z, lower);
}

/// `a`, mirrored in the axes that bring `z` to the first quadrant.
template <class Real>
[[gnu::always_inline]] inline Complex<Real> mirrored(const Complex<Real>& a, const Complex<Real>& z) {
  return {negated_if_negative(a.real, z.real), negated_if_negative(a.imag, z.imag)};
}

/// |Re z| + |Im z| i.
template <class Real>
[[gnu::always_inline]] inline Complex<Real> with_absolute_parts(const Complex<Real>& z) {
  return mirrored(z, z);
}
