// The forms that an option's value can have. Each names its `Value`, and has a `parse` that makes one from
// what was typed, or else reports wrong usage under the option's name. A subcommand may define a form of its
// own.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/named.hpp"
#include "base/shape.hpp"

namespace argand::cli {

/// Throws the `Error` that ends the program with the status for wrong usage.
template <class... Parts>
[[noreturn]] void wrong_usage(fmt::format_string<Parts...> format, Parts&&... parts) {
  throw Error(ErrorCode::invalid_argument, fmt::vformat(format, fmt::make_format_args(parts...)));
}

/// A name or a path, as it was typed.
struct Text {
  using Value = std::string;
  static Value parse(std::string_view /*option*/, std::string_view text) { return Value(text); }
};

/// "A,B". An empty text is an empty list.
struct Names {
  using Value = std::vector<std::string>;
  static Value parse(std::string_view option, std::string_view text);
};

struct WholeNumber {
  using Value = int;
  [[nodiscard]] Value parse(std::string_view option, std::string_view text) const;

  int lowest;
};

/// "1080,1920": a shape or axes. There is at least one number.
struct WholeNumbers {
  using Value = Shape;
  static Value parse(std::string_view option, std::string_view text);
};

/// Any number, NaN and the infinities included.
struct AnyNumber {
  using Value = double;
  static Value parse(std::string_view option, std::string_view text);
};

/// "1,2.5". There is at least one number.
struct Numbers {
  using Value = std::vector<double>;
  static Value parse(std::string_view option, std::string_view text);
};

struct BoundedNumber {
  using Value = double;
  [[nodiscard]] Value parse(std::string_view option, std::string_view text) const;

  double lowest = std::numeric_limits<double>::lowest();
  double highest = std::numeric_limits<double>::max();
  /// The message's words after the option's name. They may hold the bounds, as {0} and {1}.
  std::string_view rule = "takes a number from {0} to {1}";
};

/// "LO,HI".
struct Interval {
  struct Value {
    double lowest;
    double highest;
  };
  [[nodiscard]] Value parse(std::string_view option, std::string_view text) const;

  /// What the message calls the two.
  std::string_view ends = "numbers";
  bool must_rise = false;
};

/// The place of `text` among `names`.
std::size_t place_among(std::string_view option, std::string_view text,
                        const std::vector<std::string>& names);

/// One of the names of a table.
template <class T>
struct Choice {
  using Value = T;
  [[nodiscard]] Value parse(std::string_view option, std::string_view text) const {
    return table[place_among(option, text, names())].value;
  }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all;
    for (const Named<T>& row : table) all.push_back(std::string(row.name));
    return all;
  }

  std::span<const Named<T>> table;
};

}  // namespace argand::cli
