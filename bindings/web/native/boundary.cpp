#include "boundary.hpp"

#include <cstdlib>
#include <vector>

#include "base/memory.hpp"

namespace argand::web {
namespace {

/// It has a fixed size, since the failure may be that memory has run out.
char last_failure[512];

void keep(std::string_view message) { last_failure[message.copy(last_failure, sizeof last_failure - 1)] = 0; }

}  // namespace

void keep_failure() noexcept {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    keep("there is not enough memory");
  } catch (const std::exception& error) {
    keep(error.what());
  }
}

Shape shape_at(const double* list) {
  return Shape(std::vector<Index>(list + 1, list + 1 + static_cast<std::size_t>(list[0])));
}

ARGAND_FOR_JAVASCRIPT(failure) const char* failure() { return last_failure; }

/// The block starts a cache line. Null if there is no room.
ARGAND_FOR_JAVASCRIPT(allocate) void* allocate_block(std::size_t bytes) {
  void* block = nullptr;
  return posix_memalign(&block, cache_line_bytes, bytes) == 0 ? block : nullptr;
}

ARGAND_FOR_JAVASCRIPT(release) void release_block(void* block) { std::free(block); }

}  // namespace argand::web
