// What the files of C entry points share. The build compiles each of them once for each precision, with
// ARGAND_REAL as the number type and ARGAND_PREFIX as `fftw_` or `fftwf_`.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <string>

#define ARGAND_JOIN_NOW(prefix, name) prefix##name
#define ARGAND_JOIN(prefix, name) ARGAND_JOIN_NOW(prefix, name)
#define FFTW(name) ARGAND_JOIN(ARGAND_PREFIX, name)

namespace argand::fftw3 {

/// Whether to say on standard error what the library does.
inline const bool is_logging = [] {
  const char* setting = std::getenv("ARGAND_FFTW_LOG");
  return setting != nullptr && *setting != '\0' && std::strcmp(setting, "0") != 0;
}();

/// What `work` returns, or else zero or null, which is how FFTW's functions fail.
template <class Work>
auto or_nothing(const Work& work) noexcept -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception& error) {
    if (is_logging) std::fprintf(stderr, "argand: refused: %s\n", error.what());
    return decltype(work())();
  }
}

/// A copy that the caller frees with `free`; null without memory.
inline char* c_string(const std::string& text) {
  auto* copy = static_cast<char*>(std::malloc(text.size() + 1));
  if (copy != nullptr) std::memcpy(copy, text.c_str(), text.size() + 1);
  return copy;
}

}  // namespace argand::fftw3
