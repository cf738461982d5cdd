#pragma once

#include <array>
#include <string>

#include "base/integer.hpp"

namespace argand::device {

/// What a processor says of itself.
struct Processor {
  /// The same for all processors of one model, and fit for a file's name: "AuthenticAMD-25-17".
  [[nodiscard]] std::string identity() const;

  std::string vendor;
  /// Both are 0 where a program cannot ask, as on ARM.
  int family = 0;
  int model = 0;
  /// Of the data caches of the levels 1 to 3; 0 where that is not known.
  std::array<Index, 3> cache_bytes{};
};

Processor this_processor();

}  // namespace argand::device
