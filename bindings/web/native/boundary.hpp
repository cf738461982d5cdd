// What the WebAssembly modules share. src/wasm.js is the other side.
#pragma once

#include <span>
#include <string>

#include "base/error.hpp"
#include "base/named.hpp"
#include "base/shape.hpp"

/// Declares a function that JavaScript calls by that name.
#define ARGAND_FOR_JAVASCRIPT(name) extern "C" [[clang::export_name(#name)]]

namespace argand::web {

/// Keeps the message of the exception that is being handled, for `failure`.
void keep_failure() noexcept;

/// No exception may reach JavaScript, which would leave the stack unwound only halfway. One gives 0.
template <class Work>
auto guarded(const Work& work) noexcept -> decltype(work()) {
  try {
    return work();
  } catch (...) {
    keep_failure();
    return {};
  }
}

/// Lengths come as their count and then themselves, as doubles that hold whole numbers.
Shape shape_at(const double* list);

/// Throws `Error`, with the names that there are, for any other.
template <class T, std::size_t Count>
T named(const Named<T> (&table)[Count], std::string_view name, std::string_view what) {
  std::string names;
  for (const Named<T>& row : table) {
    if (row.name == name) return row.value;
    names.append(names.empty() ? "" : ", ").append(row.name);
  }
  fail(ErrorCode::invalid_argument, "the {} is '{}', and must be one of {}", what, name, names);
}

}  // namespace argand::web
