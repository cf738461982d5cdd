#pragma once

#include <cstddef>
#include <memory>

#include "base/integer.hpp"

namespace argand {

inline constexpr Index cache_line_bytes = 64;

/// Frees what `allocate_aligned` gave.
struct AlignedFree {
  std::uint64_t bytes = 0;
  void operator()(void* memory) const noexcept;
};

/// Uninitialised memory that starts on a cache line. Large blocks ask for huge pages, which spare strided
/// walks most of their TLB misses. Throws `Error` if there is not enough.
void* allocate_aligned(std::uint64_t bytes);

/// The machine's memory in bytes, to refuse what could never fit before touching any of it.
Index physical_memory_bytes();

/// An uninitialised array of plain values from `allocate_aligned`.
template <class T>
class AlignedArray {
 public:
  AlignedArray() = default;
  explicit AlignedArray(Index size)
      : data_(static_cast<T*>(allocate_aligned(bytes_for(size))), AlignedFree{bytes_for(size)}) {}

  [[nodiscard]] T* data() noexcept { return data_.get(); }
  [[nodiscard]] const T* data() const noexcept { return data_.get(); }
  [[nodiscard]] Index bytes() const noexcept {
    return data_ ? static_cast<Index>(data_.get_deleter().bytes) : 0;
  }
  [[nodiscard]] Index size() const noexcept { return bytes() / static_cast<Index>(sizeof(T)); }
  T& operator[](Index index) noexcept { return data_.get()[index]; }
  const T& operator[](Index index) const noexcept { return data_.get()[index]; }

 private:
  /// It may pass the range of a 32-bit `std::size_t`.
  static std::uint64_t bytes_for(Index size) { return static_cast<std::uint64_t>(size) * sizeof(T); }

  std::unique_ptr<T, AlignedFree> data_;
};

}  // namespace argand
