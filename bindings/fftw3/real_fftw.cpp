#include "real_fftw.hpp"

#include "base/os/shared_library.hpp"

namespace argand::fftw3 {

void* real_function(const char* library, const char* name) noexcept {
  return or_nothing([&] { return os::SharedLibrary(os::library_file(library, "3")).symbol(name); });
}

}  // namespace argand::fftw3
