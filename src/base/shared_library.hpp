#pragma once

#include <string>

namespace argand {

/// A library loaded at run time, so that one binary works with or without a driver. It stays loaded until the
/// process ends: drivers leave threads and exit handlers behind, which must still find their code.
class SharedLibrary {
 public:
  /// Throws `Error` with the system's reason if it cannot be loaded.
  explicit SharedLibrary(std::string file);

  /// Throws `Error` if the library has no such symbol.
  [[nodiscard]] void* symbol(const char* name) const;

 private:
  std::string file_;
  void* handle_;
};

/// The program or shared library that holds argand's code; empty if the system does not tell.
std::string own_binary();

}  // namespace argand
