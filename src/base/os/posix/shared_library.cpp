#include "base/os/shared_library.hpp"

#include <dlfcn.h>

#include "base/error.hpp"

namespace argand::os {
namespace {

std::string file_at(const void* address) {
  Dl_info found{};
  return dladdr(address, &found) != 0 && found.dli_fname != nullptr ? found.dli_fname : "";
}

}  // namespace

SharedLibrary::SharedLibrary(std::string file)
    : file_(std::move(file)), handle_(dlopen(file_.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) fail(ErrorCode::device_unavailable, "{} did not load ({})", file_, dlerror());
}

void* SharedLibrary::symbol(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) fail(ErrorCode::device_unavailable, "{} has no function {}", file_, name);
  return address;
}

std::string SharedLibrary::file_with(const char* name) const { return file_at(symbol(name)); }

std::string own_binary() { return file_at(reinterpret_cast<void*>(&own_binary)); }

}  // namespace argand::os
