#include "fft/gpu/algebra/complex.hpp"

namespace argand::fft::algebra {
namespace {

Double negative(const Double& a) { return a.is(0) ? a : -a; }
Double difference(const Double& a, const Double& b) { return a.is(0) ? negative(b) : a - b; }

Double product(const Double& a, const Double& b) {
  if (a.is(0) || b.is(0)) return 0;
  return b.is(-1) ? -a : a * b;
}

/// y + c·x.
Double add_product(const Double& y, const Double& x, double c) {
  return c < 0 ? difference(y, product(x, -c)) : y + product(x, c);
}

}  // namespace

Complex operator+(const Complex& a, const Complex& b) { return {a.real + b.real, a.imag + b.imag}; }

Complex operator-(const Complex& a, const Complex& b) {
  return {difference(a.real, b.real), difference(a.imag, b.imag)};
}

Complex operator*(const Complex& a, const Complex& b) {
  return {difference(product(a.real, b.real), product(a.imag, b.imag)),
          product(a.real, b.imag) + product(a.imag, b.real)};
}

Complex operator*(const Complex& a, const Double& factor) { return times_parts(a, factor, factor); }

Complex conjugate(const Complex& a) { return {a.real, negative(a.imag)}; }

Complex times_i(const Complex& a) { return {negative(a.imag), a.real}; }

Complex select(const Boolean& condition, const Complex& yes, const Complex& no) {
  const auto part = [&](const Double& a, const Double& b) {
    return a.is(0) && b.is(0) ? a : select(condition, a, b);
  };
  return {part(yes.real, no.real), part(yes.imag, no.imag)};
}

Complex times_parts(const Complex& a, const Double& real_factor, const Double& imag_factor) {
  return {product(a.real, real_factor), product(a.imag, imag_factor)};
}

Complex add_scaled(const Complex& y, const Complex& x, double c) {
  return {add_product(y.real, x.real, c), add_product(y.imag, x.imag, c)};
}

Complex add_rotated(const Complex& y, const Complex& x, double c) {
  return {add_product(y.real, x.imag, c), add_product(y.imag, x.real, -c)};
}

}  // namespace argand::fft::algebra
