#include "cli/shell/command.hpp"

#include <fmt/format.h>

#include <limits>

#include "base/text.hpp"

namespace argand::cli {

std::vector<std::string> Arguments::list(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  return list(name).back();
}

std::optional<double> Arguments::real(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  const std::optional<double> value = parse_real(*text(name));
  if (!value) wrong_usage("{} takes a number, not '{}'", name, *text(name));
  return value;
}

std::optional<int> Arguments::integer(std::string_view name, int lowest) const {
  if (!has(name)) return std::nullopt;
  constexpr int highest = std::numeric_limits<int>::max();
  const std::optional<Index> value = parse_integer(*text(name));
  if (!value || *value < lowest || *value > highest) {
    wrong_usage("{} takes a whole number from {} to {}, not '{}'", name, lowest, highest, *text(name));
  }
  return static_cast<int>(*value);
}

std::optional<Shape> Arguments::integers(std::string_view name, char separator) const {
  if (!has(name)) return std::nullopt;
  std::optional<Shape> values = parse_integers(*text(name), separator);
  if (!values || values->empty()) {
    wrong_usage("{} takes whole numbers with '{}' between them, not '{}'", name, separator, *text(name));
  }
  return values;
}

std::optional<std::size_t> Arguments::choice(std::string_view name,
                                             const std::vector<std::string_view>& choices) const {
  if (!has(name)) return std::nullopt;
  const auto found = std::find(choices.begin(), choices.end(), *text(name));
  if (found == choices.end())
    wrong_usage("{} takes one of {}, not '{}'", name, fmt::join(choices, ", "), *text(name));
  return found - choices.begin();
}

}  // namespace argand::cli
