#include "device/gl/context/egl.hpp"

#include <array>
#include <cstdlib>
#include <vector>

#include "base/error.hpp"

namespace argand::device::gl {
namespace {

using Handle = Egl::Handle;

/// The GPUs that EGL can reach without a display server.
std::vector<Handle> hardware_devices(const Egl& egl) {
  const auto query_devices = reinterpret_cast<Egl::Boolean (*)(Egl::Int, Handle*, Egl::Int*)>(
      egl.GetProcAddress("eglQueryDevicesEXT"));
  const auto query_string =
      reinterpret_cast<const char* (*)(Handle, Egl::Int)>(egl.GetProcAddress("eglQueryDeviceStringEXT"));
  std::array<Handle, 32> listed{};
  Egl::Int count = 0;
  if (query_devices == nullptr || query_string == nullptr ||
      query_devices(listed.size(), listed.data(), &count) == 0) {
    return {};
  }
  std::vector<Handle> devices(listed.begin(), listed.begin() + count);
  std::erase_if(devices, [&](Handle device) {
    return lists_extension(query_string(device, Egl::extensions), "EGL_MESA_device_software");
  });
  return devices;
}

/// Mesa's switch, which it ignores for a GPU that is asked for by name.
bool software_is_forced() {
  const char* value = std::getenv("LIBGL_ALWAYS_SOFTWARE");
  return value != nullptr && (std::string_view(value) == "1" || std::string_view(value) == "true");
}

}  // namespace

bool lists_extension(const char* list, std::string_view extension) {
  return list != nullptr &&
         fmt::format(" {} ", list).find(fmt::format(" {} ", extension)) != std::string::npos;
}

Egl::Egl() = default;

const Egl& Egl::get() {
  static const Egl* const egl =
      new Egl;  // Never destroyed: a static `Device` may need it until the very end.
  egl->fork_guard_.check("OpenGL");
  return *egl;
}

void* Egl::gl_function(const char* name, bool is_es) const {
  if (void* address = GetProcAddress(name)) return address;
  try {
    return os::SharedLibrary(is_es ? os::library_file("GLESv2", "2") : os::library_file("GL", "1"))
        .symbol(name);
  } catch (const Error&) {
    return nullptr;
  }
}

void Egl::throw_error(std::string_view purpose) const {
  fail(ErrorCode::device_failure, "EGL could not {} (error {:#x})", purpose, GetError());
}

Handle Egl::start_display() const {
  const auto starts = [&](Handle display) {
    return display != nullptr && Initialize(display, nullptr, nullptr) != 0;
  };
  const char* platforms = QueryString(nullptr, extensions);
  const auto display_of =
      reinterpret_cast<Handle (*)(Enum, void*, const Int*)>(GetProcAddress("eglGetPlatformDisplayEXT"));

  if (display_of != nullptr && lists_extension(platforms, "EGL_EXT_platform_device") &&
      !software_is_forced()) {
    for (Handle device : hardware_devices(*this)) {
      if (Handle display = display_of(platform_device, device, nullptr); starts(display)) return display;
    }
  }
  if (display_of != nullptr && lists_extension(platforms, "EGL_MESA_platform_surfaceless")) {
    if (Handle display = display_of(platform_surfaceless, nullptr, nullptr); starts(display)) return display;
  }
  if (Handle display = GetDisplay(nullptr); starts(display)) return display;
  fail(ErrorCode::device_unavailable,
       "EGL found no driver that starts; install your GPU's, or Mesa's (libegl-mesa0 and libgl1-mesa-dri)");
}

}  // namespace argand::device::gl
