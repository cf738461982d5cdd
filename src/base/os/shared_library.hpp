#pragma once

#include <string>

namespace argand::os {

/// A library loaded at run time, so that one binary works with or without a driver. It stays loaded until the
/// process ends: drivers leave threads and exit handlers behind, which must still find their code.
class SharedLibrary {
 public:
  /// Throws `Error` with the system's reason if it cannot be loaded.
  explicit SharedLibrary(std::string file);

  /// Throws `Error` if the library has no such symbol.
  [[nodiscard]] void* symbol(const char* name) const;

  /// The path of the file that has the symbol, even if the library was asked for by its bare name.
  [[nodiscard]] std::string file_with(const char* name) const;

 private:
  std::string file_;
  void* handle_;
};

/// The system's name for that version of a library: "EGL" and "1" give libEGL.so.1 on Linux.
std::string library_file(const std::string& name, const std::string& version);

/// The program or shared library that holds argand's code; empty if the system does not tell.
std::string own_binary();

}  // namespace argand::os
