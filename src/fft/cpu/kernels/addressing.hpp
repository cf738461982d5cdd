// Address arithmetic that stays cheap inside unrolled butterflies.
#pragma once

#include <cstdint>

#include "base/integer.hpp"
#include "base/memory.hpp"
#include "fft/butterfly.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// Hides where a value came from. Else the compiler keeps a running pointer for each leg of a butterfly,
/// runs out of registers, and updates them in memory.
template <class T>
ARGAND_INLINE T opaque(T value) {
#ifndef __wasm__  // There the registers are the engine's to give out.
  asm("" : "+r"(value));
#endif
  return value;
}

ARGAND_INLINE Index lesser(Index a, Index b) { return a < b ? a : b; }

/// Where packet `number` starts in a run of `count` elements: the last one ends with the run.
template <class P>
ARGAND_INLINE constexpr int packet_start(int number, int count) {
  return number * P::lanes + P::lanes <= count ? number * P::lanes : count - P::lanes;
}

template <class P, int Count>
inline constexpr int packets_in = (Count + P::lanes - 1) / P::lanes;

/// `pointer` moved by so many bytes, which may lead outside its array if it is only to be prefetched.
template <class T>
ARGAND_INLINE T* moved(T* pointer, Index bytes) {
  return reinterpret_cast<T*>(reinterpret_cast<std::uintptr_t>(pointer) + bytes);
}

#ifdef __wasm__
inline constexpr bool can_prefetch = false;
#else
inline constexpr bool can_prefetch = true;
#endif

/// Brings a cache line into the second-level cache.
ARGAND_INLINE void prefetch(const void* address) { __builtin_prefetch(address, 0, 2); }

/// The distance between the legs of a butterfly, in bytes, and three times that.
struct Spacing {
  template <class T>
  ARGAND_INLINE static Spacing of(Index stride) {
    const Index once = stride * static_cast<Index>(sizeof(T));
    return {once, opaque(3 * once)};
  }

  Index once;
  Index thrice;
};

/// The addresses of a butterfly's legs. Four legs share a base register, and reach their rows with the
/// offsets 0, s, 2s and 3s, which a load or store adds for free.
template <int Count, class T>
class Legs {
 public:
  ARGAND_INLINE Legs(T* first, Spacing spacing) : thrice_(spacing.thrice) {
    Index once = spacing.once;
#ifndef __wasm__
    asm volatile("" : "+r"(once));  // Keeps 2s and 4s from being hoisted into registers of their own.
#endif
    once_ = once;
    bases_[0] = opaque(first);
    ARGAND_UNROLL for (int i = 1; i < groups; ++i) bases_[i] = opaque(moved(bases_[i - 1], 4 * once));
  }

  ARGAND_INLINE T* operator[](int leg) const {
    T*& base = bases_[leg / 4];
    if (leg % 4 != 0) base = opaque(base);  // Or an address that is used twice would get an instruction.
    return moved(base, leg % 4 == 3 ? thrice_ : leg % 4 * once_);
  }

 private:
  static constexpr int groups = (Count + 3) / 4;

  Index once_;
  Index thrice_;
  mutable T* bases_[groups];
};

/// For a number of legs that is known only at run time.
template <class T>
class Legs<0, T> {
 public:
  ARGAND_INLINE Legs(T* first, Spacing spacing) : first_(first), step_(spacing.once) {}
  ARGAND_INLINE T* operator[](int leg) const { return moved(first_, leg * step_); }

 private:
  T* first_;
  Index step_;
};

template <int Count, class T>
ARGAND_INLINE Legs<Count, T> legs(T* first, Spacing spacing) {
  return {first, spacing};
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
