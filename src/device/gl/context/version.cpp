#include "device/gl/context/version.hpp"

#include <algorithm>
#include <cstdio>

namespace argand::device::gl {

Version::Version(const Api& gl) : text_(gl.GetString(version)), is_es_(text_.starts_with("OpenGL ES")) {
  int major = 0;
  int minor = 0;
  const char* digits = text_.c_str() + std::min(text_.find_first_of("0123456789"), text_.size());
  if (std::sscanf(digits, "%d.%d", &major, &minor) == 2) number_ = 10 * major + minor;

  const auto integer = [&](Enum which) {
    int value = 0;
    gl.GetIntegerv(which, &value);
    return value;
  };
  if (number_ < 30) {
    if (const char* listed = gl.GetString(extensions)) extensions_ = listed;
    return;
  }
  constexpr Enum extension_count = 0x821D, context_flags = 0x821E, profile_mask = 0x9126;
  const Function<const char*(Enum, unsigned)> extension(gl.driver, "glGetStringi");
  for (int i = integer(extension_count); i-- > 0;) extensions_.append(extension(extensions, i)).append(" ");
  if (is_es_) return;

  constexpr int forward_compatible_bit = 1, core_bit = 1;
  is_compatibility_ = number_ == 30   ? (integer(context_flags) & forward_compatible_bit) == 0
                      : number_ == 31 ? has("GL_ARB_compatibility")
                                      : (integer(profile_mask) & core_bit) == 0;
}

bool Version::has(int desktop, int es, std::initializer_list<const char*> or_extensions) const {
  return number_ >= (is_es_ ? es : desktop) ||
         std::ranges::any_of(or_extensions, [&](const char* extension) { return has(extension); });
}

bool Version::has(const char* extension) const {
  const std::size_t length = std::string_view(extension).size();
  for (std::size_t at = extensions_.find(extension); at != std::string::npos;
       at = extensions_.find(extension, at + 1)) {
    if (at + length == extensions_.size() || extensions_[at + length] == ' ') return true;
  }
  return false;
}

}  // namespace argand::device::gl
