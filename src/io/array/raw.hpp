// Samples without a header, as radios and sound cards write them.
#pragma once

#include <string_view>

#include "io/dataset.hpp"

namespace argand::io {

struct RawFormat {
  /// `u8`, `i8`, `u16`, `i16`, `u32`, `i32`, `f32` or `f64`; with `c` before it for pairs of I and Q, and
  /// `be` after it for the highest byte first. The spellings of SigMF, SoX and NumPy do too. Throws `Error`.
  static RawFormat parse(std::string_view name);

  Number number;
  bool complex = false;
  bool big_endian = false;
  Index channels = 1;
};

}  // namespace argand::io
