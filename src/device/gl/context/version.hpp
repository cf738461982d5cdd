#pragma once

#include <initializer_list>
#include <string>

#include "device/gl/context/api.hpp"

namespace argand::device::gl {

/// What a context offers. A caller's debug callback would see a query that the context does not know, so
/// argand asks here rather than trying.
class Version {
 public:
  /// For a thing that one of the two APIs never got.
  static constexpr int never = 1000;

  /// That of the current context.
  explicit Version(const Api& gl);

  [[nodiscard]] bool is_es() const { return is_es_; }
  /// True if it has the fixed-function state of OpenGL 2.
  [[nodiscard]] bool is_compatibility() const { return is_compatibility_; }
  [[nodiscard]] const std::string& text() const { return text_; }

  /// True from these versions on, where 43 is 4.3, or with any of these extensions.
  [[nodiscard]] bool has(int desktop, int es, std::initializer_list<const char*> or_extensions = {}) const;
  [[nodiscard]] bool has(const char* extension) const;

 private:
  std::string text_;
  bool is_es_;
  int number_ = 0;
  bool is_compatibility_ = false;
  std::string extensions_;
};

}  // namespace argand::device::gl
