// argand formats: each packed format with its range and its worst error.
#include "cli/pack/format_options.hpp"
#include "cli/shell/console.hpp"
#include "pack/layout.hpp"

namespace argand::cli {
namespace {

std::vector<pack::Format> all_formats(const Arguments& arguments) {
  std::vector<pack::Format> formats{pack::Format::parse("ieee32")};
  for (const int bits : {24, 16}) {
    for (const pack::Format& format : pack::float_formats(bits)) formats.push_back(format);
  }
  for (const char* name : {"linear24", "linear16"}) formats.push_back(format_with_range(arguments, name));
  for (const pack::Format& format : pack::terrain_formats()) formats.push_back(format);
  for (const pack::Format& format : pack::engine_formats()) formats.push_back(format);
  return formats;
}

void run_formats(const Arguments& arguments) {
  constexpr std::string_view row = "{:<17}{:>4}  {:<33} {}\n";
  std::string table = fmt::format(row, "format", "bits", "range", "worst error");
  std::vector<Json> objects;
  for (const pack::Format& format : all_formats(arguments)) {
    table += fmt::format(row, format.name(), format.bits(), pack::describe_range(format),
                         pack::describe_error(format));
    Json& json = objects.emplace_back(describe_format(format));
    json.add("bits", Index{format.bits()}).add("max_error", format.max_error());
    json.add("max_relative_error", format.max_relative_error()).add("channels", format.channels());
  }
  print(arguments[json_option] ? Json().add("formats", objects).text() : table);
}

}  // namespace

Command formats_command() {
  return {"formats",
          "List the packed formats, with their ranges and worst errors",
          {worded(range_option, "Of linear16 and linear24 (default: 0,1)")},
          run_formats};
}

}  // namespace argand::cli
