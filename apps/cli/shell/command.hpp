// A subcommand is a list of parameters and a function. Only parser.cpp knows how a command line is parsed.
#pragma once

#include "cli/shell/option.hpp"

namespace argand::cli {

/// What was given for a subcommand's options. A value is checked when it is read, and one of the wrong form
/// is wrong usage. An option that the subcommand does not list is never given.
class Arguments {
 public:
  void add(std::string name, Given given);

  template <class Declared>
  [[nodiscard]] auto operator[](const Declared& option) const {
    return option.read(given(option));
  }

  [[nodiscard]] bool has(const Declaration& option) const { return !given(option).empty(); }
  /// The value as it was typed, for messages.
  [[nodiscard]] const std::string& text_of(const Declaration& option) const {
    return last_given(option, given(option));
  }

  /// It is wrong usage if one of `options` is given. `why` goes on after its name: "is for tables".
  void refuse(std::initializer_list<Declaration> options, std::string_view why) const;

 private:
  struct Entry {
    std::string name;
    Given given;
  };

  [[nodiscard]] const Given& given(const Declaration& option) const;

  std::vector<Entry> entries_;
};

using Parameters = std::vector<Parameter>;

/// One list after the other.
Parameters operator+(Parameters first, const Parameters& second);

struct Command {
  std::string name;
  std::string summary;
  Parameters parameters;
  void (*run)(const Arguments& arguments);
  /// Whether it has `--json` and `--quiet`.
  bool reports = true;
};

}  // namespace argand::cli
