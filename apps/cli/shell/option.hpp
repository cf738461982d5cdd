// An option is declared once, as a constant that holds its name, its help, the form of its value and its
// default:
//
//   constexpr Defaulted<WholeNumber> peaks_option{
//       {"--peaks", "N", "The most peaks to print (default: {default})"}, 5, {.lowest = 0}};
//
// A subcommand lists that constant among its parameters, and reads the value as `arguments[peaks_option]`.
//
//   Declaration        Reads as
//   Flag               bool
//   Option<Form>       std::optional<Form::Value>
//   Defaulted<Form>    Form::Value
//   Required<Form>     Form::Value
//   Repeated<Form>     std::vector<Form::Value>, of one or more
//
// In the help, {default} stands for the default, and {choices} for the names of a `Choice`: "a (default), b
// or c". As the name of the value, {choices} stands for "a|b|c".
#pragma once

#include <optional>

#include "cli/shell/forms.hpp"

namespace argand::cli {

/// The texts that were typed for an option. The last one counts, unless the option is `Repeated`.
using Given = std::vector<std::string>;

/// What every option has, whatever its type.
struct Declaration {
  /// `spelling` is "--rate", "-o,--output", or "IN" for a positional argument.
  constexpr Declaration(std::string_view spelling, std::string_view value_name, std::string_view help_text)
      : name(spelling.substr(spelling.find(',') + 1)),
        short_name(spelling.substr(0, spelling.find(',') == std::string_view::npos ? 0 : 2)),
        value(value_name),
        help(help_text) {}

  std::string_view name;
  std::string_view short_name;
  /// What the help calls the value; empty for a flag or a positional argument.
  std::string_view value;
  std::string_view help;
};

/// An option without its type, as the parser, the help, the manual page and the completion see it.
struct Parameter {
  enum class Count { optional, required, one_or_more };

  Parameter(const Declaration& option, Count how_many, std::vector<std::string> names = {},
            std::string default_text = {});

  [[nodiscard]] bool is_positional() const { return !name.starts_with("--"); }
  [[nodiscard]] bool is_flag() const { return !is_positional() && value.empty(); }

  /// Replaces the help, and fills in its {default} and {choices}.
  void explain(std::string_view text);

  std::string name;
  std::string short_name;
  std::string value;
  std::string help;
  Count count;
  /// The default comes first.
  std::vector<std::string> choices;
  std::string by_default;
};

/// A shared option in the words of one subcommand. An empty `value` keeps the value's name.
Parameter worded(Parameter parameter, std::string_view help, std::string_view value = {});

/// The one that counts. It is wrong usage if there is none.
const std::string& last_given(const Declaration& option, const Given& given);

/// The names that a form takes; none unless it is a `Choice`.
template <class Form>
std::vector<std::string> choices_of(const Form& form) {
  if constexpr (requires { form.names(); }) return form.names();
  return {};
}

/// A value as a user would type it.
template <class Form>
std::string as_typed(const Form& /*form*/, const typename Form::Value& value) {
  return fmt::format("{}", value);
}
template <class T>
std::string as_typed(const Choice<T>& form, const T& value) {
  return std::string(name_in(form.table, value));
}
std::string as_typed(const WholeNumbers& form, const Shape& value);

struct Flag : Declaration {
  constexpr Flag(std::string_view spelling, std::string_view help_text)
      : Declaration(spelling, "", help_text) {}

  operator Parameter() const { return {*this, Parameter::Count::optional}; }
  static bool read(const Given& given) { return !given.empty(); }
};

template <class Form>
struct Option : Declaration {
  operator Parameter() const { return {*this, Parameter::Count::optional, choices_of(form)}; }
  [[nodiscard]] std::optional<typename Form::Value> read(const Given& given) const {
    if (given.empty()) return std::nullopt;
    return form.parse(name, given.back());
  }

  Form form{};
};

template <class Form>
struct Defaulted : Declaration {
  operator Parameter() const {
    return {*this, Parameter::Count::optional, choices_of(form), as_typed(form, by_default)};
  }
  [[nodiscard]] typename Form::Value read(const Given& given) const {
    return given.empty() ? by_default : form.parse(name, given.back());
  }

  typename Form::Value by_default;
  Form form{};
};

template <class Form>
struct Required : Declaration {
  operator Parameter() const { return {*this, Parameter::Count::required, choices_of(form)}; }
  [[nodiscard]] typename Form::Value read(const Given& given) const {
    return form.parse(name, last_given(*this, given));
  }

  Form form{};
};

template <class Form>
struct Repeated : Declaration {
  operator Parameter() const { return {*this, Parameter::Count::one_or_more, choices_of(form)}; }
  [[nodiscard]] std::vector<typename Form::Value> read(const Given& given) const {
    std::vector<typename Form::Value> values;
    for (const std::string& text : given) values.push_back(form.parse(name, text));
    return values;
  }

  Form form{};
};

}  // namespace argand::cli
