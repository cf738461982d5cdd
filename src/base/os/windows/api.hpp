// Windows' headers, its text and its errors.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>

#include "argand/error.hpp"
#include "base/text.hpp"

namespace argand::os {

inline std::wstring wide(std::string_view text) { return path_named(text).native(); }

/// The system's words for the error of the last call.
inline std::string last_reason() {
  const std::error_code error(static_cast<int>(GetLastError()), std::system_category());
  const std::error_condition usual = error.default_error_condition();
  std::string reason = reason_for(
      usual.category() == std::generic_category() ? std::error_code(usual.value(), usual.category()) : error);
  return reason.erase(reason.find_last_not_of(".\r\n") + 1);
}

inline void require(bool succeeded) {
  if (!succeeded) throw Error(ErrorCode::io, last_reason());
}

/// The file of a loaded library, or for null of the program.
inline std::string file_of(HMODULE module) {
  constexpr DWORD longest_path = 32768;
  std::wstring path(longest_path, L'\0');
  path.resize(GetModuleFileNameW(module, path.data(), longest_path));
  return utf8_of(path);
}

/// The module that holds `address`. It stays loaded from now on.
inline HMODULE pinned_module(const void* address) {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     static_cast<const wchar_t*>(address), &module);
  return module;
}

}  // namespace argand::os
