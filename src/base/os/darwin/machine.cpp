#include "base/os/machine.hpp"

#include <sys/mman.h>
#include <sys/sysctl.h>

#include "base/os/pages.hpp"

namespace argand::os {
namespace {

/// 0 if the system has no such number. Some have 32 bits, which fill the lower half.
std::int64_t system_number(const char* name) {
  std::int64_t value = 0;
  std::size_t size = sizeof value;
  return sysctlbyname(name, &value, &size, nullptr, 0) == 0 ? value : 0;
}

}  // namespace

std::string processor_name() {
  char name[256]{};
  std::size_t size = sizeof name - 1;
  return sysctlbyname("machdep.cpu.brand_string", name, &size, nullptr, 0) == 0 ? name : "CPU";
}

int allowed_processors() { return static_cast<int>(system_number("hw.activecpu")); }

std::int64_t memory_bytes() { return system_number("hw.memsize"); }

// Level 0 is the performance cores. The plain names give the caches of the efficiency cores.
std::array<std::int64_t, 3> cache_bytes() {
  return {system_number("hw.perflevel0.l1dcachesize"), system_number("hw.perflevel0.l2cachesize"),
          system_number("hw.perflevel0.l3cachesize")};
}

bool may_have_gpu() { return true; }

void* map_huge_pages(std::size_t bytes) noexcept {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  return block == MAP_FAILED ? nullptr : block;
}

void unmap_huge_pages(void* block, std::size_t bytes) noexcept { munmap(block, bytes); }

}  // namespace argand::os
