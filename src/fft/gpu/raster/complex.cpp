#include "fft/gpu/raster/complex.hpp"

namespace argand::fft::raster {

Complex operator+(const Complex& a, const Complex& b) { return {a.real + b.real, a.imag + b.imag}; }

Complex operator-(const Complex& a, const Complex& b) { return {a.real - b.real, a.imag - b.imag}; }

Complex operator*(const Complex& a, const Complex& b) {
  return {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
}

Complex operator*(const Complex& a, const kernel::Real& factor) { return {a.real * factor, a.imag * factor}; }

Complex conjugate(const Complex& a) { return {a.real, -a.imag}; }

Complex times_i(const Complex& a) { return {-a.imag, a.real}; }

Complex select(const kernel::Boolean& condition, const Complex& yes, const Complex& no) {
  return {select(condition, yes.real, no.real), select(condition, yes.imag, no.imag)};
}

}  // namespace argand::fft::raster
