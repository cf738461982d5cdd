// Symbolic complex numbers, with the operations that `butterfly` asks for.
#pragma once

#include <span>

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
Complex conjugate(const Complex& a);
Complex select(const kernel::Boolean& condition, const Complex& yes, const Complex& no);

/// y + c·x and y - i·c·x.
Complex add_scaled(const Complex& y, const Complex& x, double c);
Complex add_rotated(const Complex& y, const Complex& x, double c);

/// Replaces from 1 to `max_butterfly_radix` values with their forward transform.
void apply_butterfly(std::span<Complex> values);

}  // namespace argand::fft::raster
