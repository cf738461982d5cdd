// Large blocks of memory, straight from the operating system.
#pragma once

#include <cstddef>

namespace argand::os {

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// A block that starts on a page, in huge pages if the system has them; null if there is no room.
void* map_huge_pages(std::size_t bytes) noexcept;

void unmap_huge_pages(void* block, std::size_t bytes) noexcept;

}  // namespace argand::os
