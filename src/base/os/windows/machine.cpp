#include "base/os/machine.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "base/os/pages.hpp"
#include "base/os/windows/api.hpp"

namespace argand::os {

std::string processor_name() {
  char name[256]{};
  DWORD size = sizeof name;
  RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "ProcessorNameString",
               RRF_RT_REG_SZ, nullptr, name, &size);
  return name[0] == '\0' ? "CPU" : std::string(split(name, '\n').front());
}

// A process keeps to one group of at most 64 processors.
int allowed_processors() {
  DWORD_PTR allowed = 0;
  DWORD_PTR present = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
  return std::popcount(allowed);
}

std::int64_t memory_bytes() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return static_cast<std::int64_t>(status.ullTotalPhys);
}

std::array<std::int64_t, 3> cache_bytes() {
  DWORD size = 0;
  GetLogicalProcessorInformation(nullptr, &size);
  std::vector<SYSTEM_LOGICAL_PROCESSOR_INFORMATION> parts(size /
                                                          sizeof(SYSTEM_LOGICAL_PROCESSOR_INFORMATION));
  std::array<std::int64_t, 3> bytes{};
  if (GetLogicalProcessorInformation(parts.data(), &size) == 0) return bytes;
  for (const SYSTEM_LOGICAL_PROCESSOR_INFORMATION& part : parts) {
    const CACHE_DESCRIPTOR& cache = part.Cache;
    if (part.Relationship != RelationCache || cache.Type == CacheInstruction || cache.Level > bytes.size())
      continue;
    bytes[cache.Level - 1] = std::max<std::int64_t>(bytes[cache.Level - 1], cache.Size);
  }
  return bytes;
}

bool may_have_gpu() { return true; }

// Large pages need a privilege that users do not have.
void* map_huge_pages(std::size_t bytes) noexcept {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void unmap_huge_pages(void* block, std::size_t /*bytes*/) noexcept { VirtualFree(block, 0, MEM_RELEASE); }

}  // namespace argand::os
