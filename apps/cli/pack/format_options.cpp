#include "cli/pack/format_options.hpp"

namespace argand::cli {

const Defaulted<Text> format_option{{"--format", "F", "One that 'argand formats' lists (default: {default})"},
                                    "ieee32"};

std::optional<pack::Range> chosen_range(const Arguments& arguments) {
  const std::optional<Interval::Value> range = arguments[range_option];
  if (!range) return std::nullopt;
  return pack::Range{range->lowest, range->highest};
}

pack::Format format_with_range(const Arguments& arguments, std::string_view name) {
  const std::optional<pack::Range> range = chosen_range(arguments);
  return range ? pack::Format::parse(name, *range) : pack::Format::parse(name);
}

Json describe_format(const pack::Format& format) {
  Json json;
  json.add("format", format.name()).add("range", std::vector{format.range().lowest, format.range().highest});
  return json;
}

}  // namespace argand::cli
