// Values beside the names that people know them by. A table of these is the one place where a name is
// spelled.
#pragma once

#include <span>
#include <stdexcept>
#include <string_view>
#include <type_traits>

namespace argand {

template <class T>
struct Named {
  std::string_view name;
  T value;
};

/// Throws `std::logic_error` if the table lacks the value.
template <class T>
constexpr std::string_view name_in(std::span<const Named<std::type_identity_t<T>>> table, T value) {
  for (const Named<T>& row : table) {
    if (row.value == value) return row.name;
  }
  throw std::logic_error("a value is missing from its table of names");
}

}  // namespace argand
