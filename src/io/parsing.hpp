// What the readers share.
#pragma once

#include <algorithm>
#include <bit>
#include <string_view>

#include "base/error.hpp"
#include "base/file.hpp"

namespace argand::io {

inline std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline bool has_text_at(Bytes bytes, std::size_t offset, std::string_view text) {
  return offset <= bytes.size() && as_text(bytes).substr(offset).starts_with(text);
}

[[noreturn]] inline void fail_cut_off() { fail(ErrorCode::bad_file, "the file is cut off"); }

/// The unsigned number of `size` bytes at `offset`. Throws `Error` if it is past the end.
inline std::uint64_t unsigned_at(Bytes bytes, std::size_t offset, std::size_t size, std::endian order) {
  if (offset > bytes.size() || size > bytes.size() - offset) fail_cut_off();
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < size; ++i) {
    value = value << 8 | bytes[offset + (order == std::endian::big ? i : size - 1 - i)];
  }
  return value;
}

}  // namespace argand::io
