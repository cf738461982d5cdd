#include "base/os/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

#include "base/integer.hpp"

namespace argand::os {
namespace {

std::size_t whole_pages(std::size_t bytes) {
  return static_cast<std::size_t>(round_up(static_cast<Index>(bytes), sysconf(_SC_PAGESIZE)));
}

}  // namespace

// Maps more than is needed, and gives back what lies outside the aligned block.
void* map_huge_pages(std::size_t bytes) noexcept {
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

void unmap_huge_pages(void* block, std::size_t bytes) noexcept { munmap(block, whole_pages(bytes)); }

}  // namespace argand::os
