#include "base/os/shared_library.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/os/windows/api.hpp"

namespace argand::os {

// A bare name is sought beside the program and in the system's folder, and never in the working folder.
SharedLibrary::SharedLibrary(std::string file) : file_(std::move(file)) {
  std::filesystem::path path = path_named(file_);
  if (path.has_parent_path()) path = std::filesystem::absolute(path).make_preferred();
  const DWORD beside_it = path.has_parent_path() ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0;
  handle_ = LoadLibraryExW(path.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | beside_it);
  if (handle_ == nullptr) fail(ErrorCode::device_unavailable, "{} did not load ({})", file_, last_reason());
}

void* SharedLibrary::symbol(const char* name) const {
  const FARPROC address = GetProcAddress(static_cast<HMODULE>(handle_), name);
  if (address == nullptr) fail(ErrorCode::device_unavailable, "{} has no function {}", file_, name);
  return reinterpret_cast<void*>(address);
}

std::string SharedLibrary::file_with(const char* name) const { return file_of(pinned_module(symbol(name))); }

std::string library_file(const std::string& name, const std::string& version) {
  std::string digits = version;
  std::erase(digits, '.');
  if (name == "cuda") return "nvcuda.dll";
  if (name == "nvrtc") return "nvrtc64_" + digits + (version == "11" ? "2" : "0") + "_0.dll";
  if (name == "nvrtc-builtins") return "nvrtc-builtins64_" + digits + ".dll";
  if (name == "cufft") return "cufft64_" + digits + ".dll";
  if (name == "GL") return "opengl32.dll";
  // The system has no EGL. These are the names of ANGLE's and of Mesa's.
  if (name == "EGL" || name == "GLESv2") return "lib" + name + ".dll";
  return name + "-" + version + ".dll";
}

std::string own_binary() { return file_of(pinned_module(reinterpret_cast<void*>(&own_binary))); }

}  // namespace argand::os
