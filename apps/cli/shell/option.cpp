#include "cli/shell/option.hpp"

#include "cli/shell/words.hpp"

namespace argand::cli {
namespace {

std::string filled_in(std::string_view text, std::string_view blank, std::string_view words) {
  std::string result(text);
  if (const std::size_t at = result.find(blank); at != std::string::npos)
    result.replace(at, blank.size(), words);
  return result;
}

}  // namespace

Parameter::Parameter(const Declaration& option, Count how_many, std::vector<std::string> names,
                     std::string default_text)
    : name(option.name), short_name(option.short_name), count(how_many), by_default(std::move(default_text)) {
  for (std::string& choice : names)
    choices.insert(choice == by_default ? choices.begin() : choices.end(), std::move(choice));
  value = filled_in(option.value, "{choices}", joined(choices, "|"));
  explain(option.help);
}

void Parameter::explain(std::string_view text) {
  std::vector<std::string> names = choices;
  if (!names.empty() && !by_default.empty()) names.front() += " (default)";
  help = filled_in(filled_in(text, "{default}", by_default), "{choices}", listed(names, "or"));
}

Parameter worded(Parameter parameter, std::string_view help, std::string_view value) {
  parameter.explain(help);
  if (!value.empty()) parameter.value = value;
  return parameter;
}

const std::string& last_given(const Declaration& option, const Given& given) {
  if (given.empty()) wrong_usage("{} is required", option.name);
  return given.back();
}

std::string as_typed(const WholeNumbers& /*form*/, const Shape& value) {
  std::vector<std::string> numbers;
  for (const Index number : value) numbers.push_back(std::to_string(number));
  return joined(numbers, ",");
}

}  // namespace argand::cli
