#include "cli/shell/forms.hpp"

#include "base/text.hpp"
#include "cli/shell/words.hpp"

namespace argand::cli {

Names::Value Names::parse(std::string_view /*option*/, std::string_view text) {
  Value names;
  for (const std::string_view name : split(text, ',')) names.push_back(std::string(name));
  return names;
}

int WholeNumber::parse(std::string_view option, std::string_view text) const {
  constexpr int highest = std::numeric_limits<int>::max();
  const std::optional<Index> value = parse_integer(text);
  if (!value || *value < lowest || *value > highest)
    wrong_usage("{} takes a whole number from {} to {}, not '{}'", option, lowest, highest, text);
  return static_cast<int>(*value);
}

Shape WholeNumbers::parse(std::string_view option, std::string_view text) {
  const std::optional<Shape> values = parse_integers(text, ',');
  if (!values || values->empty())
    wrong_usage("{} takes whole numbers with ',' between them, not '{}'", option, text);
  return *values;
}

double AnyNumber::parse(std::string_view option, std::string_view text) {
  const std::optional<double> value = parse_real(text);
  if (!value) wrong_usage("{} takes a number, not '{}'", option, text);
  return *value;
}

Numbers::Value Numbers::parse(std::string_view option, std::string_view text) {
  Value numbers;
  for (const std::string_view number : split(text, ',')) numbers.push_back(AnyNumber::parse(option, number));
  if (numbers.empty()) wrong_usage("{} takes a number", option);
  return numbers;
}

double BoundedNumber::parse(std::string_view option, std::string_view text) const {
  const double value = AnyNumber::parse(option, text);
  if (!(value >= lowest && value <= highest))
    wrong_usage("{} {}, not {}", option, fmt::format(fmt::runtime(rule), lowest, highest), value);
  return value;
}

Interval::Value Interval::parse(std::string_view option, std::string_view text) const {
  if (const std::vector<std::string_view> pieces = split(text, ','); pieces.size() == 2) {
    const std::optional<double> lowest = parse_real(pieces[0]);
    const std::optional<double> highest = parse_real(pieces[1]);
    if (lowest && highest && (!must_rise || *lowest < *highest)) return {*lowest, *highest};
  }
  wrong_usage("{} takes two {}{} with ',' between them, not '{}'", option, must_rise ? "rising " : "", ends,
              text);
}

std::size_t place_among(std::string_view option, std::string_view text,
                        const std::vector<std::string>& names) {
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (names[place] == text) return place;
  }
  wrong_usage("{} takes one of {}, not '{}'", option, joined(names, ", "), text);
}

}  // namespace argand::cli
