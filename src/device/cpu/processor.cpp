#include "device/cpu/processor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/os/machine.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace argand::device {

std::string Processor::identity() const {
  std::string name = fmt::format("{}-{}-{}", vendor, family, model);
  std::replace_if(
      name.begin(), name.end(), [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return name;
}

Processor this_processor() {
  Processor processor{.vendor = "other", .cache_bytes = os::cache_bytes()};
#ifdef __x86_64__
  unsigned words[4]{};
  __get_cpuid(0, &words[3], &words[0], &words[2], &words[1]);
  processor.vendor.assign(reinterpret_cast<const char*>(words), 12);
  __get_cpuid(1, &words[0], &words[1], &words[2], &words[3]);
  processor.family = static_cast<int>((words[0] >> 8 & 0xf) + (words[0] >> 20 & 0xff));
  processor.model = static_cast<int>((words[0] >> 4 & 0xf) | (words[0] >> 12 & 0xf0));
#elif defined(__wasm__)
  processor.vendor = "WebAssembly";
#endif
  return processor;
}

}  // namespace argand::device
