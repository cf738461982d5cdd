// Symbolic complex numbers. Kernels are recorded in f64, and narrowed afterwards if the plan is for f32.
#pragma once

#include "kernel/value.hpp"

namespace argand::fft::algebra {

using kernel::Boolean;
using kernel::Double;
using kernel::Integer;

struct Complex : kernel::ElementOf<double> {
  Complex() = default;
  Complex(const Double& real_part, const Double& imag_part) : ElementOf{real_part, imag_part} {}
  Complex(const ElementOf& element) : ElementOf(element) {}
};

/// A part that is known to be zero, as padding is, costs nothing in any of these.
Complex operator+(const Complex& a, const Complex& b);
Complex operator-(const Complex& a, const Complex& b);
Complex operator*(const Complex& a, const Complex& b);
Complex operator*(const Complex& a, const Double& factor);
Complex conjugate(const Complex& a);
Complex times_i(const Complex& a);
Complex select(const Boolean& condition, const Complex& yes, const Complex& no);

/// Each part times a factor of its own.
Complex times_parts(const Complex& a, const Double& real_factor, const Double& imag_factor);

/// y + c·x and y - i·c·x, which `butterfly` asks for.
Complex add_scaled(const Complex& y, const Complex& x, double c);
Complex add_rotated(const Complex& y, const Complex& x, double c);

}  // namespace argand::fft::algebra
