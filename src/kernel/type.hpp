// The types of a kernel. A value has an arithmetic type, and an array has a storage type. Loads and stores
// convert between the two, so any array can be used in any arithmetic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/integer.hpp"

namespace argand::kernel {

/// An arithmetic type. `real` is f32. A pair is a complex element as it is loaded, before `part` takes it
/// apart.
enum class Type : std::uint8_t { none, boolean, integer, real, pair, real64, pair64 };

/// How one language declares, reads and writes one kind of element.
struct Spelling {
  /// The type that the array is declared with.
  std::string_view declared;
  /// An expression of the storage's `number` type, or of a pair of it. It binds as tightly as a call.
  std::string_view load = "{array}[{index}]";
  /// Statements that store a value of that same type.
  std::string_view store = "{array}[{index}] = {value};";
};

struct Spellings {
  Spelling real;
  Spelling complex;
  /// The types and functions that those two use, printed once before a kernel that has such an array.
  std::string_view definitions{};
};

/// How the numbers of an array lie in memory. Nothing else knows one storage type from another.
struct StorageType {
  /// Of one real number. A complex element is two, the real part first.
  Index bytes;
  /// The narrowest arithmetic type that holds each of its numbers exactly.
  Type number;
  /// The load and the store on the host, for tables and the interpreter. The address has any alignment.
  double (*read)(const std::byte* address);
  void (*write)(std::byte* address, double value);
  Spellings glsl;
  Spellings cuda;
  /// Of a type narrower than a word. Its GLSL defines `vec2 from_NAME(uint)`, for the two numbers at the low
  /// end of a word, and `uint to_NAME(float)` and `uint pair_to_NAME(vec2)` if it is stored. They keep to
  /// what pack/respell.hpp takes.
  std::string_view name{};

  [[nodiscard]] Index element_bytes(bool is_complex) const { return is_complex ? 2 * bytes : bytes; }
};

/// Textures hold only `f32_storage`. The others are for compute kernels.
extern const StorageType f32_storage;
extern const StorageType f64_storage;
extern const StorageType i32_storage;
extern const StorageType f16_storage;
extern const StorageType bf16_storage;
/// Kernels only load these two.
extern const StorageType i16_storage;
extern const StorageType u8_storage;

}  // namespace argand::kernel
