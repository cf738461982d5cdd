// A SIMD vector of interleaved complex numbers: re, im, re, im, ...
//
// Highway does the arithmetic. Permutations are written as index formulas for the compiler, so that one line
// serves every width.
#pragma once

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <complex>
#include <utility>

#include "fft/butterfly.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

namespace hn = hwy::HWY_NAMESPACE;

template <class RealType>
struct Packet {
  using Real = RealType;
  using Complex = std::complex<Real>;
  using Tag = hn::ScalableTag<Real>;
  using Vector = hn::Vec<Tag>;
  static constexpr int reals = hn::MaxLanes(Tag{});
  static constexpr int lanes = reals / 2;
  static constexpr int vectors = 1;

  ARGAND_INLINE static Packet load(const Real* from) { return {hn::LoadU(Tag{}, from)}; }
  ARGAND_INLINE static Packet load(const Complex* from) { return load(reinterpret_cast<const Real*>(from)); }

  ARGAND_INLINE static Packet load_inner(const Complex* from) { return load(from).in_register(); }

  /// The real (0) or the imaginary (1) part of each number, twice.
  template <int Part>
  ARGAND_INLINE static Packet load_doubled(const Complex* from) {
    Packet doubled;
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    // In assembly, or the compiler would load once and shuffle twice.
    const auto& memory = *reinterpret_cast<const Real(*)[reals]>(from);
    if constexpr (sizeof(Real) == 4 && Part == 0)
      asm("vmovsldup %1, %0" : "=v"(doubled.vector.raw) : "m"(memory));
    if constexpr (sizeof(Real) == 4 && Part == 1)
      asm("vmovshdup %1, %0" : "=v"(doubled.vector.raw) : "m"(memory));
    if constexpr (sizeof(Real) == 8 && Part == 0)
      asm("vmovddup %1, %0" : "=v"(doubled.vector.raw) : "m"(memory));
    if constexpr (sizeof(Real) == 8 && Part == 1) doubled = load(from).imaginary_parts();
#else
    doubled = Part == 0 ? load(from).real_parts() : load(from).imaginary_parts();
#endif
    return doubled;
  }

  /// Half a packet from each of two places, and back.
  ARGAND_INLINE static Packet load_halves(const Complex* low, const Complex* high) {
    const hn::Half<Tag> half;
    return {hn::Combine(Tag{}, hn::LoadU(half, reinterpret_cast<const Real*>(high)),
                        hn::LoadU(half, reinterpret_cast<const Real*>(low)))};
  }
  ARGAND_INLINE void store_halves(Complex* low, Complex* high) const {
    const hn::Half<Tag> half;
    hn::StoreU(hn::LowerHalf(half, vector), half, reinterpret_cast<Real*>(low));
    hn::StoreU(hn::UpperHalf(half, vector), half, reinterpret_cast<Real*>(high));
  }

  /// One number in every lane.
  ARGAND_INLINE static Packet broadcast(const Complex* from) {
    if constexpr (sizeof(Complex) == sizeof(double)) {
      double both;
      __builtin_memcpy(&both, from, sizeof both);
      return {hn::BitCast(Tag{}, hn::Set(hn::ScalableTag<double>{}, both))};
    } else {
      return {hn::LoadDup128(Tag{}, reinterpret_cast<const Real*>(from))};
    }
  }
  ARGAND_INLINE static Packet of(Real real, Real imaginary) {
    return shuffle({all(real)}, {all(imaginary)}, [](int i) { return i + i % 2 * reals; });
  }

  ARGAND_INLINE void store(Real* to) const { hn::StoreU(vector, Tag{}, to); }
  ARGAND_INLINE void store(Complex* to) const { store(reinterpret_cast<Real*>(to)); }

  ARGAND_INLINE void store_first(Complex* to) const {
    __builtin_memcpy(static_cast<void*>(to), &vector.raw, sizeof(Complex));
  }
  ARGAND_INLINE void store_inner(Complex* to) const { store(to); }

  /// The same at one of a butterfly's `Legs`.
  template <class Legs>
  ARGAND_INLINE static Packet load_inner(const Legs& at, int leg) {
    return load_inner(at[leg]);
  }
  template <class Legs>
  ARGAND_INLINE void store(const Legs& at, int leg) const {
    store(at[leg]);
  }
  template <class Legs>
  ARGAND_INLINE void store_inner(const Legs& at, int leg) const {
    store(at[leg]);
  }

  /// Keeps the compiler from loading the value again for each use.
  [[nodiscard]] ARGAND_INLINE Packet in_register() const {
    Packet same = *this;
#if HWY_ARCH_X86
    asm("" : "+v"(same.vector.raw));
#endif
    return same;
  }

  /// Stores past the caches, to an aligned address. Other threads see it after `finish_streaming`.
  ARGAND_INLINE void stream(Complex* to) const { hn::Stream(vector, Tag{}, reinterpret_cast<Real*>(to)); }
  ARGAND_INLINE static void finish_streaming() { hwy::FlushStream(); }

  ARGAND_INLINE friend Packet operator+(Packet a, Packet b) { return {a.vector + b.vector}; }
  ARGAND_INLINE friend Packet operator-(Packet a, Packet b) { return {a.vector - b.vector}; }
  ARGAND_INLINE friend Packet operator*(Packet a, Packet b) {
    return a.multiplied(b.real_parts().vector, b.imaginary_parts().vector);
  }

  /// Lane by lane, times a packet in memory that is followed by at least one more number.
  ARGAND_INLINE friend Packet times_inner(Packet a, const Complex* factors) {
    return a.multiplied(load_doubled<0>(factors).vector, imaginary_parts_at(factors));
  }
  ARGAND_INLINE friend Packet times_conjugate(Packet a, const Complex* factors) {
    return a.multiplied(load_doubled<0>(factors).vector, hn::Neg(imaginary_parts_at(factors)));
  }

  /// The same from a packet that has each real part twice, and then one of the imaginary parts.
  ARGAND_INLINE friend Packet times_doubled(Packet a, const Complex* parts) {
    return a.multiplied(load(parts).vector, load(parts + lanes).vector);
  }

  /// Every lane times one number in memory, whose parts the loads broadcast for free.
  ARGAND_INLINE friend Packet times(Packet a, const Complex* factor) {
    const auto* parts = reinterpret_cast<const Real*>(factor);
    return a.multiplied(all(parts[0]), all(parts[1]));
  }

  /// (a.re·b.re, a.im·b.im); y plus that, y minus that, and that minus y.
  ARGAND_INLINE friend Packet by_parts(Packet a, Packet b) { return {a.vector * b.vector}; }
  ARGAND_INLINE friend Packet add_by_parts(Packet y, Packet a, Packet b) {
    return {hn::MulAdd(a.vector, b.vector, y.vector)};
  }

  ARGAND_INLINE friend Packet subtract_by_parts(Packet y, Packet a, Packet b) {
    return {hn::NegMulAdd(a.vector, b.vector, y.vector)};
  }
  ARGAND_INLINE friend Packet by_parts_minus(Packet a, Packet b, Packet y) {
    return {hn::MulSub(a.vector, b.vector, y.vector)};
  }

  ARGAND_INLINE friend Packet add_scaled(Packet y, Packet x, double c) {
    const auto size = static_cast<Real>(c < 0 ? -c : c);  // So that c and -c share a register.
    return {c < 0 ? hn::NegMulAdd(all(size), x.vector, y.vector) : hn::MulAdd(all(size), x.vector, y.vector)};
  }
  ARGAND_INLINE friend Packet add_rotated(Packet y, Packet x, double c) {
    const auto size = static_cast<Real>(c < 0 ? -c : c);
    const Vector signs = of(size, -size).vector;
    const Vector turned = x.swapped().vector;
    return {c < 0 ? hn::NegMulAdd(signs, turned, y.vector) : hn::MulAdd(signs, turned, y.vector)};
  }

  /// With real and imaginary parts exchanged.
  [[nodiscard]] ARGAND_INLINE Packet swapped() const {
    return shuffle(*this, *this, [](int i) { return i ^ 1; });
  }

  /// The elements in reverse order, where an element has 1 or 2 `Parts`: it is real or complex.
  template <int Parts>
  [[nodiscard]] ARGAND_INLINE Packet reversed() const {
    return shuffle(*this, *this, [](int i) { return reals - Parts - i / Parts * Parts + i % Parts; });
  }

  /// Transposes a square of such elements, by exchanging ever larger blocks across the diagonal. With a
  /// `Side` of fewer real numbers than the vector has, it transposes several squares side by side.
  template <int Parts, int Side = reals, int Block = Parts>
  ARGAND_INLINE static void transpose(Packet* rows) {
    if constexpr (Block * sizeof(Real) == 4) {
      // No instruction exchanges single floats, so each four rows interleave twice instead.
      constexpr auto low = [](int i) { return i / 4 * 4 + i % 4 / 2 + i % 2 * reals; };
      constexpr auto high = [](int i) { return i / 4 * 4 + i % 4 / 2 + i % 2 * reals + 2; };
      ARGAND_UNROLL for (int row = 0; row < reals; row += 4) {
        Packet* four = rows + row;
        const Packet first[] = {shuffle(four[0], four[2], low), shuffle(four[0], four[2], high)};
        const Packet second[] = {shuffle(four[1], four[3], low), shuffle(four[1], four[3], high)};
        ARGAND_UNROLL for (int i = 0; i < 2; ++i) {
          four[2 * i] = shuffle(first[i], second[i], low);
          four[2 * i + 1] = shuffle(first[i], second[i], high);
        }
      }
      transpose<Parts, Side, 4>(rows);
    } else if constexpr (Block * sizeof(Real) == 16 && 4 * Block == Side) {
      // Taking the even or the odd blocks twice needs no vector of indices, and overwrites no operand.
      constexpr int step = Block / Parts;
      ARGAND_UNROLL for (int round = 0; round < 2; ++round) {
        const int distance = step << round;
        ARGAND_UNROLL for (int pair = 0; pair < 2 * step; ++pair) {
          const int row = pair + (pair & -distance);
          const Packet a = rows[row];
          const Packet b = rows[row + distance];
          rows[row] = shuffle(a, b, [](int i) { return i + i / Block * Block; });
          rows[row + distance] = shuffle(a, b, [](int i) { return i + i / Block * Block + Block; });
        }
      }
    } else if constexpr (Block < Side) {
      ARGAND_UNROLL for (int row = 0; row < Side / Parts; ++row) {
        if ((row & (Block / Parts)) != 0) continue;
        const Packet a = rows[row];
        const Packet b = rows[row + Block / Parts];
        rows[row] = shuffle(a, b, [](int i) { return (i & Block) == 0 ? i : i - Block + reals; });
        rows[row + Block / Parts] =
            shuffle(a, b, [](int i) { return (i & Block) == 0 ? i + Block : i + reals; });
      }
      transpose<Parts, Side, 2 * Block>(rows);
    }
  }

  /// Two packets become a vector of their real parts and one of their imaginary parts, and back.
  ARGAND_INLINE static void unzip(Packet& a, Packet& b) {
    const Vector real = hn::ConcatEven(Tag{}, b.vector, a.vector);
    b.vector = hn::ConcatOdd(Tag{}, b.vector, a.vector);
    a.vector = real;
  }
  ARGAND_INLINE static void zip(Packet& a, Packet& b) {
    const Packet low = shuffle(a, b, [](int i) { return i / 2 + i % 2 * reals; });
    b = shuffle(a, b, [](int i) { return lanes + i / 2 + i % 2 * reals; });
    a = low;
  }

  ARGAND_INLINE static Vector all(Real value) { return hn::Set(Tag{}, value); }

  /// Part i of the result is part `source(i)` of a followed by b.
  template <class Source>
  ARGAND_INLINE static Packet shuffle(Packet a, Packet b, Source /*source*/) {
    return shuffle_parts<Source>(a, b, std::make_integer_sequence<int, reals>{});
  }

  Vector vector;

 private:
  template <class Source, int... Part>
  ARGAND_INLINE static Packet shuffle_parts(Packet a, Packet b,
                                            std::integer_sequence<int, Part...> /*parts*/) {
    return {Vector{__builtin_shufflevector(a.vector.raw, b.vector.raw, Source{}(Part)...)}};
  }

  [[nodiscard]] ARGAND_INLINE Packet real_parts() const {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    if constexpr (sizeof(Real) == 4) return {Vector{_mm512_moveldup_ps(vector.raw)}};
    if constexpr (sizeof(Real) == 8) return {Vector{_mm512_movedup_pd(vector.raw)}};
#elif HWY_TARGET == HWY_AVX2
    if constexpr (sizeof(Real) == 4) return {Vector{_mm256_moveldup_ps(vector.raw)}};
    if constexpr (sizeof(Real) == 8) return {Vector{_mm256_movedup_pd(vector.raw)}};
#else
    return {hn::DupEven(vector)};
#endif
  }
  [[nodiscard]] ARGAND_INLINE Packet imaginary_parts() const {
    return shuffle(*this, *this, [](int i) { return i | 1; });
  }

  /// No load duplicates the odd doubles, so they are read as the even ones of the packet a number later.
  ARGAND_INLINE static Vector imaginary_parts_at(const Complex* from) {
    if constexpr (sizeof(Real) == 4) return load_doubled<1>(from).vector;
    return load(reinterpret_cast<const Real*>(from) + 1).real_parts().vector;
  }

  [[nodiscard]] ARGAND_INLINE Packet multiplied(Vector real, Vector imaginary) const {
    return {multiply_subtract_add(vector, real, swapped().vector * imaginary)};
  }

  /// a·b - c in the real parts and a·b + c in the imaginary ones, which Highway 1.0 lacks.
  ARGAND_INLINE static Vector multiply_subtract_add(Vector a, Vector b, Vector c) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    if constexpr (sizeof(Real) == 4) return {_mm512_fmaddsub_ps(a.raw, b.raw, c.raw)};
    if constexpr (sizeof(Real) == 8) return {_mm512_fmaddsub_pd(a.raw, b.raw, c.raw)};
#elif HWY_TARGET == HWY_AVX2
    if constexpr (sizeof(Real) == 4) return {_mm256_fmaddsub_ps(a.raw, b.raw, c.raw)};
    if constexpr (sizeof(Real) == 8) return {_mm256_fmaddsub_pd(a.raw, b.raw, c.raw)};
#elif HWY_TARGET == HWY_SSE4
    if constexpr (sizeof(Real) == 4) return {_mm_addsub_ps((a * b).raw, c.raw)};
    if constexpr (sizeof(Real) == 8) return {_mm_addsub_pd((a * b).raw, c.raw)};
#else
    return hn::MulAdd(a, b, c * of(-1, 1).vector);
#endif
  }
};

}  // namespace argand::fft::cpu::ARGAND_TARGET
