// A vector of real parts and a vector of imaginary parts, with the operations of `Packet` that passes need.
// Twiddles and rotations then take no shuffles, at the price of twice the registers.
//
// Parting and joining shuffle only within 128-bit blocks, which is cheap, and which leaves the lanes in an
// order of their own: each block has its share of the first half of the numbers, and then of the second half.
#pragma once

#include "fft/cpu/kernels/packet.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// `Adjacent` consecutive numbers stay in neighbouring lanes.
template <class RealType, int Adjacent = 8 / sizeof(RealType)>
struct SplitPacket {
  using Real = RealType;
  using Complex = std::complex<Real>;
  using Half = Packet<Real>;
  static constexpr int lanes = Half::reals;
  static constexpr int vectors = 2;

  ARGAND_INLINE static SplitPacket load(const Complex* from) {
    const Half low = Half::load_inner(from);
    const Half high = Half::load_inner(from + Half::lanes);
    return {Half::shuffle(low, high, [](int lane) { return 2 * number_in(lane); }),
            Half::shuffle(low, high, [](int lane) { return 2 * number_in(lane) + 1; })};
  }
  ARGAND_INLINE static SplitPacket load_inner(const Complex* from) {
    return {Half::load_inner(from), Half::load_inner(from + Half::lanes)};
  }
  ARGAND_INLINE static SplitPacket of(Real real, Real imaginary) {
    return {{Half::all(real)}, {Half::all(imaginary)}};
  }
  [[nodiscard]] ARGAND_INLINE SplitPacket in_register() const { return *this; }

  ARGAND_INLINE void store(Complex* to) const {
    joined<0>().store(to);
    joined<1>().store(to + Half::lanes);
  }
  ARGAND_INLINE void store_reversed(Complex* to) const {
    if constexpr (sizeof(Half) == 64) {  // One instruction makes any choice from two vectors.
      Half::shuffle(re, im, [](int i) { return lane_of(lanes - 1 - i / 2) + i % 2 * lanes; }).store(to);
      Half::shuffle(re, im, [](int i) {
        return lane_of(lanes / 2 - 1 - i / 2) + i % 2 * lanes;
      }).store(to + Half::lanes);
    } else {
      joined<1>().template reversed<2>().store(to);
      joined<0>().template reversed<2>().store(to + Half::lanes);
    }
  }
  ARGAND_INLINE void store_inner(Complex* to) const {
    re.store(to);
    im.store(to + Half::lanes);
  }
  template <class Legs>
  ARGAND_INLINE static SplitPacket load_inner(const Legs& at, int leg) {
    return {Half::load_inner(at[leg]), Half::load_inner(at[leg] + Half::lanes)};
  }
  template <class Legs>
  ARGAND_INLINE void store(const Legs& at, int leg) const {
    joined<0>().store(at[leg]);
    joined<1>().store(at[leg] + Half::lanes);
  }
  template <class Legs>
  ARGAND_INLINE void store_inner(const Legs& at, int leg) const {
    re.store(at[leg]);
    im.store(at[leg] + Half::lanes);
  }
  ARGAND_INLINE void stream(Complex* to) const {
    joined<0>().stream(to);
    joined<1>().stream(to + Half::lanes);
  }
  ARGAND_INLINE static void finish_streaming() { Half::finish_streaming(); }

  ARGAND_INLINE friend SplitPacket operator+(SplitPacket a, SplitPacket b) {
    return {a.re + b.re, a.im + b.im};
  }
  ARGAND_INLINE friend SplitPacket operator-(SplitPacket a, SplitPacket b) {
    return {a.re - b.re, a.im - b.im};
  }
  ARGAND_INLINE friend SplitPacket operator*(SplitPacket a, SplitPacket b) {
    return {{hn::NegMulAdd(a.im.vector, b.im.vector, a.re.vector * b.re.vector)},
            {hn::MulAdd(a.re.vector, b.im.vector, a.im.vector * b.re.vector)}};
  }
  ARGAND_INLINE friend SplitPacket times(SplitPacket a, const Complex* factor) {
    const auto* parts = reinterpret_cast<const Real*>(factor);
    return a * of(parts[0], parts[1]);
  }
  ARGAND_INLINE friend SplitPacket times_inner(SplitPacket a, const Complex* factors) {
    return a * load_inner(factors);
  }
  ARGAND_INLINE friend SplitPacket by_parts(SplitPacket a, SplitPacket b) {
    return {by_parts(a.re, b.re), by_parts(a.im, b.im)};
  }
  ARGAND_INLINE friend SplitPacket add_by_parts(SplitPacket y, SplitPacket a, SplitPacket b) {
    return {add_by_parts(y.re, a.re, b.re), add_by_parts(y.im, a.im, b.im)};
  }
  ARGAND_INLINE friend SplitPacket add_scaled(SplitPacket y, SplitPacket x, double c) {
    return {add_scaled(y.re, x.re, c), add_scaled(y.im, x.im, c)};
  }
  ARGAND_INLINE friend SplitPacket add_rotated(SplitPacket y, SplitPacket x, double c) {
    if (c == 1) return {y.re + x.im, y.im - x.re};
    if (c == -1) return {y.re - x.im, y.im + x.re};
    return {add_scaled(y.re, x.im, c), add_scaled(y.im, x.re, -c)};
  }

  [[nodiscard]] ARGAND_INLINE SplitPacket swapped() const { return {im, re}; }

  /// Transposes a square of complex numbers.
  template <int Parts, int Side = 2 * lanes>
  ARGAND_INLINE static void transpose(SplitPacket* rows) {
    static_assert(Parts == 2);
    transpose_part<&SplitPacket::re>(rows);
    transpose_part<&SplitPacket::im>(rows);
  }

  /// Which of the packet's numbers a lane holds, and the reverse.
  static constexpr int number_in(int lane) {
    return lane / Adjacent % 2 * Half::lanes + lane / (2 * Adjacent) * Adjacent + lane % Adjacent;
  }
  static constexpr int lane_of(int number) {
    if (lanes == Adjacent) return number;
    return number % Half::lanes / Adjacent * 2 * Adjacent + number / Half::lanes * Adjacent +
           number % Adjacent;
  }

  Half re;
  Half im;

 private:
  template <int Which>
  [[nodiscard]] ARGAND_INLINE Half joined() const {
    return Half::shuffle(re, im,
                         [](int part) { return lane_of(Which * Half::lanes + part / 2) + part % 2 * lanes; });
  }

  template <Half SplitPacket::*Part>
  ARGAND_INLINE static void transpose_part(SplitPacket* rows) {
    Half square[lanes];
    ARGAND_UNROLL for (int lane = 0; lane < lanes; ++lane) square[lane] = rows[number_in(lane)].*Part;
    Half::template transpose<1>(square);
    ARGAND_UNROLL for (int lane = 0; lane < lanes; ++lane) rows[number_in(lane)].*Part = square[lane];
  }
};

}  // namespace argand::fft::cpu::ARGAND_TARGET
