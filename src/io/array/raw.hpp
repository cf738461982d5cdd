// Samples without a header, as radios and sound cards write them.
#pragma once

#include <string_view>

#include "base/file.hpp"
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

/// A sound without a rate. Integers span -1 to 1, and unless `is_stored`, unsigned ones have their zero in
/// the middle.
Decoder raw_decoder(Bytes file, const RawFormat& format, bool is_stored);

}  // namespace argand::io
