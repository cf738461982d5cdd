#include "fft/raster/complex.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "fft/butterfly.hpp"

namespace argand::fft::raster {
namespace {

template <int Radix>
void butterfly_of(std::span<Complex> values) {
  Complex copies[Radix];
  std::copy_n(values.begin(), Radix, copies);
  butterfly(copies);
  std::copy_n(copies, Radix, values.begin());
}

template <int... Below>
constexpr auto butterflies(std::integer_sequence<int, Below...> /*radices*/) {
  return std::array{&butterfly_of<Below + 1>...};
}

}  // namespace

// These run once, when planning. Inlined into every butterfly, they would only cost compile time.
[[gnu::noinline]] Complex operator+(const Complex& a, const Complex& b) {
  return {a.real + b.real, a.imag + b.imag};
}

[[gnu::noinline]] Complex operator-(const Complex& a, const Complex& b) {
  return {a.real - b.real, a.imag - b.imag};
}

[[gnu::noinline]] Complex add_scaled(const Complex& y, const Complex& x, double c) {
  return {y.real + static_cast<float>(c) * x.real, y.imag + static_cast<float>(c) * x.imag};
}

[[gnu::noinline]] Complex add_rotated(const Complex& y, const Complex& x, double c) {
  return {y.real + static_cast<float>(c) * x.imag, y.imag - static_cast<float>(c) * x.real};
}

Complex operator*(const Complex& a, const Complex& b) {
  return {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
}

Complex conjugate(const Complex& a) { return {a.real, -a.imag}; }

Complex select(const kernel::Boolean& condition, const Complex& yes, const Complex& no) {
  return {select(condition, yes.real, no.real), select(condition, yes.imag, no.imag)};
}

void apply_butterfly(std::span<Complex> values) {
  constexpr auto by_radix = butterflies(std::make_integer_sequence<int, max_butterfly_radix>());
  by_radix.at(values.size() - 1)(values);
}

}  // namespace argand::fft::raster
