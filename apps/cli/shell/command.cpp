#include "cli/shell/command.hpp"

namespace argand::cli {

void Arguments::add(std::string name, Given given) {
  entries_.push_back({std::move(name), std::move(given)});
}

void Arguments::refuse(std::initializer_list<Declaration> options, std::string_view why) const {
  for (const Declaration& option : options) {
    if (has(option)) wrong_usage("{} {}", option.name, why);
  }
}

const Given& Arguments::given(const Declaration& option) const {
  static const Given nothing;
  for (const Entry& entry : entries_) {
    if (entry.name == option.name) return entry.given;
  }
  return nothing;
}

Parameters operator+(Parameters first, const Parameters& second) {
  for (const Parameter& parameter : second) first.push_back(parameter);
  return first;
}

}  // namespace argand::cli
