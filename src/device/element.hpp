// What the elements of arrays are made of.
#pragma once

#include <cstddef>

#include "argand/array.hpp"
#include "kernel/type.hpp"

namespace argand::device {

using detail::ElementType;

constexpr bool is_complex(ElementType type) { return type >= ElementType::c64; }

/// The type of its real part.
constexpr ElementType number_of(ElementType type) {
  return static_cast<ElementType>(static_cast<int>(type) % detail::number_types);
}

/// The real or the complex type of that number.
constexpr ElementType with_parts(ElementType type, bool complex) {
  return static_cast<ElementType>(static_cast<int>(number_of(type)) + (complex ? detail::number_types : 0));
}

constexpr bool is_f64(ElementType type) { return number_of(type) == ElementType::f64; }

/// The type that arithmetic takes it in: f32 for the narrow ones.
constexpr ElementType widened(ElementType type) {
  return is_f64(type) ? type : with_parts(ElementType::f32, is_complex(type));
}

constexpr std::size_t element_bytes(ElementType type) {
  constexpr std::size_t of_numbers[detail::number_types]{4, 8, 2, 2, 2, 1};
  return of_numbers[static_cast<int>(number_of(type))] * (is_complex(type) ? 2 : 1);
}

/// Of its numbers, as "f16".
constexpr const char* name_of(ElementType type) {
  constexpr const char* names[detail::number_types]{"f32", "f64", "f16", "bf16", "int16", "uint8"};
  return names[static_cast<int>(number_of(type))];
}

/// How its numbers lie in memory.
inline const kernel::StorageType& storage_of(ElementType type) {
  using namespace kernel;
  static constexpr const StorageType* storages[detail::number_types]{
      &f32_storage, &f64_storage, &f16_storage, &bf16_storage, &i16_storage, &u8_storage};
  return *storages[static_cast<int>(number_of(type))];
}

}  // namespace argand::device
