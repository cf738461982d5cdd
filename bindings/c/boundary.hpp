// Where exceptions become codes, and C's arguments become C++'s.
#pragma once

#include <algorithm>
#include <cstring>
#include <string>

#include "argand.h"
#include "argand/array.hpp"
#include "argand/error.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are those of argand.h.
struct argand_device {
  argand::Device device;
  std::string name = device.name();
  std::string description = device.description();
};

struct argand_array {
  argand::detail::ElementType type;
  argand::detail::Storage storage;
};
// NOLINTEND(readability-identifier-naming)

namespace argand::c {

using detail::ElementType;

/// For a `catch` block: keeps the exception's message for `argand_last_error`.
argand_status status_of_exception() noexcept;

template <class Work>
argand_status guarded(const Work& work) noexcept {
  try {
    work();
    return ARGAND_OK;
  } catch (...) {
    return status_of_exception();
  }
}

[[noreturn]] void refuse(const std::string& message);

/// `name` is that of the parameter or the field.
template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) [[unlikely]]
    refuse(std::string("'") + name + "' is null");
  return pointer;
}

/// Sets `*handle` to what `make` returns, or to null if that fails.
template <class Handle, class Make>
argand_status created(Handle** handle, const char* name, const Make& make) noexcept {
  return guarded([&] {
    *required(handle, name) = nullptr;
    *handle = make();
  });
}

/// Throws `Error` if the caller's struct is smaller than it ever was, or sets a field that we do not know.
void check_struct(const void* given, std::size_t first_size, std::size_t our_size, const char* name);

/// A copy of a struct of any release. `FirstSize` is the size that it had when it was published.
template <class Struct, std::size_t FirstSize = sizeof(Struct)>
Struct read_struct(const Struct* given, const char* name) {
  check_struct(required(given, name), FirstSize, sizeof(Struct), name);
  Struct copy{};
  std::memcpy(&copy, given, std::min(given->struct_size, sizeof copy));
  return copy;
}

/// The enumerations of argand.h count from 0 in the order of C++'s.
template <class Enumeration>
Enumeration read_choice(std::int32_t value, Enumeration last, const char* name) {
  if (value < 0 || value > static_cast<std::int32_t>(last))
    refuse(std::to_string(value) + " is not a value of '" + name + "'");
  return static_cast<Enumeration>(value);
}

Shape read_shape(std::int64_t rank, const std::int64_t* values, const char* name);

/// Row-major if there are none.
Strides read_strides(const Shape& shape, const std::int64_t* strides);

ElementType read_type(argand_type type, const char* name);

/// Of a `precision` field.
bool is_f64(argand_type precision);

}  // namespace argand::c
