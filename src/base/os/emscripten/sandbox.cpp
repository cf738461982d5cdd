// WebAssembly has one thread, one block of memory, and no files or environment.
#include <cstdlib>
#include <system_error>

#include "base/os/machine.hpp"
#include "base/os/pages.hpp"
#include "base/os/places.hpp"
#include "base/os/process.hpp"

namespace argand::os {

std::string processor_name() { return "WebAssembly"; }
int allowed_processors() { return 1; }
std::int64_t memory_bytes() { return std::int64_t{2} << 30; }
std::array<std::int64_t, 3> cache_bytes() { return {}; }
bool may_have_gpu() { return false; }

void* map_huge_pages(std::size_t bytes) noexcept {
  constexpr std::size_t page_bytes = 4096;
  void* block = nullptr;
  return posix_memalign(&block, page_bytes, bytes) == 0 ? block : nullptr;
}

void unmap_huge_pages(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

void start_background_thread(std::function<void()> /*work*/) {
  throw std::system_error(std::make_error_code(std::errc::not_supported));
}

void in_forked_children(void (* /*forget*/)()) {}

std::string environment(const char* /*name*/) { return ""; }
std::filesystem::path cache_folder() { return ""; }

}  // namespace argand::os
