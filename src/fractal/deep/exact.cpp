#include "fractal/deep/exact.hpp"

namespace argand::fractal {

void Scratch::grow() {
  numbers_.push_back(std::make_unique<BigComplex>(BigComplex{Big(0.0, bits_), Big(0.0, bits_)}));
}

Exact operator+(Exact a, Exact b) {
  BigComplex& sum = a.scratch->take();
  mpfr_add(sum.real.get(), a.value->real.get(), b.value->real.get(), MPFR_RNDN);
  mpfr_add(sum.imag.get(), a.value->imag.get(), b.value->imag.get(), MPFR_RNDN);
  return {&sum, a.scratch};
}

Exact operator*(Exact a, Exact b) {
  const auto& [x, y] = *a.value;
  const auto& [u, v] = *b.value;
  BigComplex& product = a.scratch->take();
  mpfr_fmms(product.real.get(), x.get(), u.get(), y.get(), v.get(), MPFR_RNDN);
  mpfr_fmma(product.imag.get(), x.get(), v.get(), y.get(), u.get(), MPFR_RNDN);
  return {&product, a.scratch};
}

/// (x + y)(x − y) + 2xy i, which takes only two products.
Exact square(Exact z) {
  const auto& [x, y] = *z.value;
  BigComplex& result = z.scratch->take();
  mpfr_ptr real = result.real.get();
  mpfr_ptr imag = result.imag.get();
  mpfr_add(real, x.get(), y.get(), MPFR_RNDN);
  mpfr_sub(imag, x.get(), y.get(), MPFR_RNDN);
  mpfr_mul(real, real, imag, MPFR_RNDN);
  mpfr_mul(imag, x.get(), y.get(), MPFR_RNDN);
  mpfr_mul_2ui(imag, imag, 1, MPFR_RNDN);
  return {&result, z.scratch};
}

}  // namespace argand::fractal
