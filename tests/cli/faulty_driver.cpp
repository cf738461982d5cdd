// Preloaded into the command, this stands between it and EGL and spoils the driver as ARGAND_TEST_FAULT says:
//
//   low-precision  shaders compute in mediump, whatever they ask for
//   dither         some bytes are off by one when they are read back
//   short-loops    counted loops end after 1000 trips
//   rounded-scale  one multiplication of the float codecs is slightly off
//   reset          the GPU is reset at the first read, which only a context that has asked is told
//   egl-1.4        the functions of the core come only from their own library
#include <dlfcn.h>

#include <cctype>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace {

bool has_fault(std::string_view name) {
  const char* fault = std::getenv("ARGAND_TEST_FAULT");
  return fault != nullptr && name == fault;
}

template <class Function>
Function* next(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

template <class Function>
Function* driver(const char* name) {
  return reinterpret_cast<Function*>(next<void*(const char*)>("eglGetProcAddress")(name));
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
}

void shader_source(unsigned shader, int, const char* const* texts, const int*) {
  std::string text = texts[0];
  if (has_fault("low-precision")) replace_all(text, "highp", "mediump");
  if (has_fault("short-loops")) replace_all(text, "trip < 262144.0", "trip < 1000.0");
  if (has_fault("rounded-scale")) replace_all(text, "power *= 4294967296.0", "power *= 4294967808.0");
  const char* spoiled = text.c_str();
  driver<decltype(shader_source)>("glShaderSource")(shader, 1, &spoiled, nullptr);
}

bool tells_of_reset = false;
bool was_reset = false;

unsigned reset_status() { return tells_of_reset && was_reset ? 0x8253 : 0; }

void read_pixels(int x, int y, int width, int height, unsigned channels, unsigned type, void* pixels) {
  driver<decltype(read_pixels)>("glReadPixels")(x, y, width, height, channels, type, pixels);
  was_reset = has_fault("reset");
  for (int i = 5; has_fault("dither") && i < width * height; i += 16) static_cast<char*>(pixels)[4 * i] ^= 1;
}

}  // namespace

/// It grants every context its wish to be told of a reset.
extern "C" void* eglCreateContext(void* display, void* config, void* shared, const int* attributes) {
  constexpr int none = 0x3038, lose_context_on_reset = 0x31BF;
  std::vector<int> others;
  for (; *attributes != none; attributes += 2) {
    tells_of_reset = attributes[1] == lose_context_on_reset;
    if (!tells_of_reset) others.insert(others.end(), attributes, attributes + 2);
  }
  others.push_back(none);
  return next<decltype(eglCreateContext)>("eglCreateContext")(display, config, shared, others.data());
}

extern "C" void* eglGetProcAddress(const char* name) {
  const std::string_view text = name;
  if (has_fault("egl-1.4") && text.starts_with("gl") && std::isupper(text.back()) == 0) return nullptr;
  if (text.starts_with("glGetGraphicsResetStatus")) return reinterpret_cast<void*>(reset_status);
  if (std::string_view(name) == "glShaderSource") return reinterpret_cast<void*>(shader_source);
  if (std::string_view(name) == "glReadPixels") return reinterpret_cast<void*>(read_pixels);
  return driver<void>(name);
}

/// Hands out this library for EGL. It links the real one, where all other functions are then found.
extern "C" void* dlopen(const char* file, int mode) noexcept {
  Dl_info self{};
  const bool is_egl = file != nullptr && std::string_view(file) == "libEGL.so.1";
  if (is_egl && dladdr(reinterpret_cast<void*>(has_fault), &self) != 0) file = self.dli_fname;
  return next<void*(const char*, int)>("dlopen")(file, mode);
}
