#include "base/memory.hpp"

#include <new>

#include "argand/detail/held_bytes.hpp"
#include "base/error.hpp"
#include "base/os/machine.hpp"
#include "base/os/pages.hpp"

namespace argand {
namespace {

constexpr std::align_val_t line_alignment{cache_line_bytes};

thread_local std::int64_t held_by_thread = 0;

}  // namespace

std::int64_t detail::bytes_held_by_thread() noexcept { return held_by_thread; }

Index physical_memory_bytes() {
  static const Index bytes = os::memory_bytes();
  return bytes;
}

void* allocate_aligned(std::uint64_t bytes) {
  void* memory = nullptr;
  if (bytes < os::huge_page_bytes) {
    memory = ::operator new(bytes, line_alignment, std::nothrow);
  } else if (bytes <= static_cast<std::uint64_t>(physical_memory_bytes())) {
    memory = os::map_huge_pages(bytes);
  }
  if (memory == nullptr) {
    fail(ErrorCode::out_of_memory, "there is not enough memory for a block of {:.1f} MiB",
         static_cast<double>(bytes) / (1 << 20));
  }
  held_by_thread += static_cast<std::int64_t>(bytes);
  return memory;
}

void AlignedFree::operator()(void* memory) const noexcept {
  held_by_thread -= static_cast<std::int64_t>(bytes);
  if (bytes < os::huge_page_bytes) {
    ::operator delete(memory, line_alignment);
  } else {
    os::unmap_huge_pages(memory, bytes);
  }
}

}  // namespace argand
