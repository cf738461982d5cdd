#pragma once

#include <vector>

#include "pack/layout.hpp"

namespace argand::test {

/// The whole catalogue. The linear ranges start at zero, straddle it, lie far from it, and are tiny and huge.
inline std::vector<pack::Format> every_format() {
  using pack::Format;
  std::vector formats{Format::parse("ieee32"), Format::parse("terrain-rgb"), Format::parse("terrarium")};
  for (const int bits : {16, 24}) {
    for (const Format& format : pack::float_formats(bits)) formats.push_back(format);
    for (const pack::Range range :
         {pack::Range{0, 1}, {-415.3, 8848.9}, {-1013.25, -1000.1}, {1e-9, 3e-9}, {-1e30, 7e29}}) {
      formats.push_back(Format::parse("linear" + std::to_string(bits), range));
    }
  }
  return formats;
}

inline std::string title(const pack::Format& format) {
  return format.name() + ", " + pack::describe_range(format);
}

}  // namespace argand::test
