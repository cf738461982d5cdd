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
  asm("" : "+r"(value));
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

/// Brings a cache line into the second-level cache.
ARGAND_INLINE void prefetch(const void* address) { __builtin_prefetch(address, 0, 2); }

/// The distance between the legs of a butterfly. Four legs share a base register, and reach their rows with
/// the offsets 0, s, 2s and 3s, which a load or store adds for free.
template <class T>
class Legs {
 public:
  ARGAND_INLINE explicit Legs(Index stride)
      : once_(stride * static_cast<Index>(sizeof(T))), thrice_(opaque(3 * once_)) {}

  /// Calls `visit(r, address)` for the legs 0 to Count-1.
  template <int Count, class Element, class Visit>
  ARGAND_INLINE void for_each(Element* first, const Visit& visit) const {
    const Index once = opaque_in_loop(once_);
    Element* base = opaque(first);
    ARGAND_UNROLL for (int r = 0; r < Count; ++r) {
      if (r > 0 && r % 4 == 0) base = opaque(moved(base, 4 * once));
      visit(r, moved(base, r % 4 == 3 ? thrice_ : r % 4 * once));
    }
  }

 private:
  /// Keeps 2s and 4s from being hoisted into registers of their own.
  ARGAND_INLINE static Index opaque_in_loop(Index value) {
    asm volatile("" : "+r"(value));
    return value;
  }

  Index once_;
  Index thrice_;
};

}  // namespace argand::fft::cpu::ARGAND_TARGET
