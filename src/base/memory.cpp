#include "base/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <new>

#include "base/error.hpp"

namespace argand {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;
constexpr std::align_val_t line_alignment{cache_line_bytes};

std::size_t whole_pages(std::size_t bytes) {
  return static_cast<std::size_t>(round_up(static_cast<Index>(bytes), sysconf(_SC_PAGESIZE)));
}

/// Maps more than is needed, and gives back what lies outside the aligned block.
void* map_huge(std::size_t bytes) {
  const std::size_t kept = whole_pages(bytes);
  void* mapped =
      mmap(nullptr, kept + huge_page_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page_bytes;
  std::byte* block = static_cast<std::byte*>(mapped) + skipped;
  if (skipped > 0) munmap(mapped, skipped);
  munmap(block + kept, huge_page_bytes - skipped);
  madvise(block, kept, MADV_HUGEPAGE);  // Only advice: small pages work too.
  return block;
}

}  // namespace

Index physical_memory_bytes() {
  static const Index bytes = Index{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
  return bytes;
}

void* allocate_aligned(std::size_t bytes) {
  void* memory = nullptr;
  if (bytes < huge_page_bytes) {
    memory = ::operator new(bytes, line_alignment, std::nothrow);
  } else if (bytes <= static_cast<std::size_t>(physical_memory_bytes())) {
    memory = map_huge(bytes);
  }
  if (memory == nullptr) {
    fail(ErrorCode::out_of_memory, "there is not enough memory for a block of {:.1f} MiB",
         static_cast<double>(bytes) / (1 << 20));
  }
  return memory;
}

void AlignedFree::operator()(void* memory) const noexcept {
  if (bytes < huge_page_bytes) {
    ::operator delete(memory, line_alignment);
  } else {
    munmap(memory, whole_pages(bytes));
  }
}

}  // namespace argand
