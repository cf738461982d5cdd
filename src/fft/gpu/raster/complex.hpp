// Symbolic complex numbers.
#pragma once

#include "kernel/value.hpp"

namespace argand::fft::raster {

struct Complex {
  Complex() = default;
  Complex(const kernel::Real& real_part, const kernel::Real& imag_part) : real(real_part), imag(imag_part) {}
  Complex(const kernel::Element& element) : real(element.real), imag(element.imag) {}

  kernel::Real real;
  kernel::Real imag;
};

Complex operator+(const Complex& a, const Complex& b);
Complex operator-(const Complex& a, const Complex& b);
Complex operator*(const Complex& a, const Complex& b);
Complex operator*(const Complex& a, const kernel::Real& factor);
Complex conjugate(const Complex& a);
Complex times_i(const Complex& a);
Complex select(const kernel::Boolean& condition, const Complex& yes, const Complex& no);

}  // namespace argand::fft::raster
