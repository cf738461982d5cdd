// One complex number in plain C++, with the operations of `Packet`. It finishes the ends of pointwise loops,
// and is all that a processor without SIMD gets.
#pragma once

#include <complex>

#include "fft/butterfly.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

template <class RealType>
struct Single {
  using Real = RealType;
  using Complex = std::complex<Real>;
  static constexpr int lanes = 1;
  static constexpr int vectors = 1;

  ARGAND_INLINE static Single load(const Real* from) { return {from[0], from[1]}; }
  ARGAND_INLINE static Single load(const Complex* from) { return load(reinterpret_cast<const Real*>(from)); }
  ARGAND_INLINE static Single broadcast(const Complex* from) { return load(from); }
  ARGAND_INLINE static Single of(Real real, Real imaginary) { return {real, imaginary}; }
  ARGAND_INLINE void store(Real* to) const {
    to[0] = re;
    to[1] = im;
  }
  ARGAND_INLINE void store(Complex* to) const { store(reinterpret_cast<Real*>(to)); }
  ARGAND_INLINE static Single load_inner(const Complex* from) { return load(from); }
  ARGAND_INLINE void store_first(Complex* to) const { store(to); }
  ARGAND_INLINE void store_inner(Complex* to) const { store(to); }
  template <class Legs>
  ARGAND_INLINE static Single load_inner(const Legs& at, int leg) {
    return load(at[leg]);
  }
  template <class Legs>
  ARGAND_INLINE void store(const Legs& at, int leg) const {
    store(at[leg]);
  }
  template <class Legs>
  ARGAND_INLINE void store_inner(const Legs& at, int leg) const {
    store(at[leg]);
  }
  [[nodiscard]] ARGAND_INLINE Single in_register() const { return *this; }
  ARGAND_INLINE void stream(Complex* to) const { store(to); }
  static void finish_streaming() {}

  ARGAND_INLINE friend Single operator+(Single a, Single b) { return {a.re + b.re, a.im + b.im}; }
  ARGAND_INLINE friend Single operator-(Single a, Single b) { return {a.re - b.re, a.im - b.im}; }
  ARGAND_INLINE friend Single operator*(Single a, Single b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  ARGAND_INLINE friend Single times(Single a, const Complex* factor) { return a * load(factor); }
  ARGAND_INLINE friend Single times_inner(Single a, const Complex* factors) { return a * load(factors); }
  ARGAND_INLINE friend Single times_conjugate(Single a, const Complex* factors) {
    return a * by_parts(load(factors), of(1, -1));
  }
  ARGAND_INLINE friend Single by_parts(Single a, Single b) { return {a.re * b.re, a.im * b.im}; }
  ARGAND_INLINE friend Single add_by_parts(Single y, Single a, Single b) { return y + by_parts(a, b); }
  ARGAND_INLINE friend Single add_scaled(Single y, Single x, double c) {
    return {y.re + static_cast<Real>(c) * x.re, y.im + static_cast<Real>(c) * x.im};
  }
  ARGAND_INLINE friend Single add_rotated(Single y, Single x, double c) {
    return {y.re + static_cast<Real>(c) * x.im, y.im - static_cast<Real>(c) * x.re};
  }

  template <int Parts>
  [[nodiscard]] ARGAND_INLINE Single reversed() const {
    return Parts == 2 ? *this : Single{im, re};
  }

  template <int Parts, int Side = 2>
  ARGAND_INLINE static void transpose(Single* rows) {
    if constexpr (Parts == 1) unzip(rows[0], rows[1]);
  }

  ARGAND_INLINE static void unzip(Single& a, Single& b) {
    const Real second = a.im;
    a.im = b.re;
    b.re = second;
  }
  ARGAND_INLINE static void zip(Single& a, Single& b) { unzip(a, b); }

  Real re;
  Real im;
};

}  // namespace argand::fft::cpu::ARGAND_TARGET
