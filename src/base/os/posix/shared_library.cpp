#include "base/os/shared_library.hpp"

#include <dlfcn.h>

#include "base/error.hpp"

namespace argand::os {

SharedLibrary::SharedLibrary(std::string file)
    : file_(std::move(file)), handle_(dlopen(file_.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) fail(ErrorCode::device_unavailable, "{} did not load ({})", file_, dlerror());
}

void* SharedLibrary::symbol(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) fail(ErrorCode::device_unavailable, "{} has no function {}", file_, name);
  return address;
}

std::string own_binary() {
  Dl_info found{};
  const bool is_known =
      dladdr(reinterpret_cast<void*>(&own_binary), &found) != 0 && found.dli_fname != nullptr;
  return is_known ? found.dli_fname : "";
}

}  // namespace argand::os
