// Files that hold several arrays, each with a name.
#pragma once

#include "io/input.hpp"

namespace argand::io {

inline constexpr std::size_t max_archive_entries = 65536;

struct NamedArray {
  std::string name;
  /// Nothing for text, objects and other things that are no array of numbers.
  std::optional<Shape> shape;
  /// For those, it throws an `Error` that says what they are.
  std::function<Dataset()> read;
};

/// The array that the options name, or else the only one that is more than a number. A vector that is named
/// like a time and is as long, or a number named like `fs` or `dt`, gives its rate. Throws `Error`, which
/// lists the arrays, if there is no such one.
Dataset read_chosen_array(const std::vector<NamedArray>& arrays, const ReadOptions& options);

}  // namespace argand::io
