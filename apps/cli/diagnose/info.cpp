// argand info: how a file is understood.

#include <cmath>

#include "cli/pack/format_options.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/input.hpp"
#include "io/image/packed.hpp"
#include "io/values.hpp"
#include "pack/layout.hpp"

namespace argand::cli {
namespace {

struct MediumWords {
  std::string_view name;
  std::vector<std::string> axes;
};

MediumWords words_for(io::Medium medium) {
  switch (medium) {
    case io::Medium::array:
      return {"array", {}};
    case io::Medium::picture:
      return {"picture", {"rows", "columns", "channels"}};
    case io::Medium::sound:
      return {"sound", {"frames", "channels"}};
    case io::Medium::table:
      return {"table", {"rows", "columns"}};
  }
  __builtin_unreachable();
}

/// The numbers of a block that is read at once.
constexpr Index block_size = 1 << 18;

/// Reading all of it also finds a file that is damaged further on.
io::Extremes extremes_of(const Arguments& arguments, io::Input& input) {
  io::Extremes extremes;

  if (input.format().decoder == nullptr) {
    const io::Dataset all = input.whole();
    for (Index first = 0, count = element_count(all.shape()); first < count; first += block_size)
      extremes.add(all.gathered({std::min(block_size, count - first)}, {1}, first));
    return extremes;
  }
  const Index rows = input.shape()[0];
  const Index step = divide_up(block_size, element_count(input.shape()) / rows);
  for (Index first = 0; first < rows; first += step) {
    show_progress(arguments, "reading", static_cast<double>(first) / static_cast<double>(rows));
    extremes.add(input.rows(first, std::min(step, rows - first)));
  }
  show_progress(arguments, "", 1);
  return extremes;
}

/// The same facts for people and for programs.
struct Facts {
  void say(std::string_view name, std::string_view text) {
    lines.push_back(fmt::format("{:<14}{}", name, text));
  }

  std::vector<std::string> lines;
  Json json;
};

void add_shape(Facts& facts, const io::Dataset& header, const Shape& shape) {
  MediumWords medium = words_for(header.medium);
  if (header.is_stack) medium.axes = {"pages", "rows", "columns", "channels"};
  facts.say("file", fmt::format("{} ({})", medium.name, header.format));
  medium.axes.resize(std::min(medium.axes.size(), shape.size()));
  facts.say("shape", to_string(shape) + (medium.axes.empty() ? "" : ": " + joined(medium.axes, ", ")));
  // Sound is decoded into wider integers than its file has.
  const bool is_widened =
      header.medium == io::Medium::sound && header.number() == io::number_of<std::int32_t>;
  const std::string type = is_widened ? fmt::format("int{}", header.bit_depth)
                                      : io::type_name(header.number(), header.is_complex());
  const char* scale = header.full_scale == 1 || header.is_stored ? ""
                      : header.medium == io::Medium::sound       ? ", scaled to -1..1"
                                                                 : ", scaled to 0..1";
  facts.say("type", type + scale);
  facts.json.add("medium", medium.name).add("format", header.format).add("shape", shape).add("type", type);
}

void add_rate(Facts& facts, const io::Dataset& header, const Shape& shape) {
  const bool is_known = header.rate > 0 && !shape.empty();
  const double seconds = is_known ? static_cast<double>(shape[0]) / header.rate : NAN;
  facts.json.add("rate", is_known ? header.rate : NAN).add("duration", seconds);
  facts.json.add("axis_unit", is_known ? header.axis.unit : "");
  if (is_known) {
    facts.say("rate", fmt::format("{:.10g} {}, for {:.6g} {}{}", header.rate,
                                  header.axis.unit == "s" ? "Hz" : "per " + header.axis.unit, seconds,
                                  header.axis.unit,
                                  header.axis.unit != "s" && io::time_unit(header.axis.unit) ? "s" : ""));
    if (!header.axis_source.empty()) facts.say("time", header.axis_source);
  } else if (header.medium == io::Medium::sound || header.medium == io::Medium::table) {
    facts.say("rate", "unknown");
  }
}

void add_table(Facts& facts, const io::Dataset& header) {
  const io::TableLayout& table = *header.table;
  std::vector<std::string> labels;
  std::vector<Json> columns;
  for (const io::Column& column : header.columns) {
    labels.push_back(column.label());
    columns.emplace_back().add("name", column.name).add("unit", column.unit);
  }
  if (table.time_column > 0 && header.rate == 0) facts.say("time", header.axis_source);
  facts.say("columns", labels.empty() ? "without names" : joined(labels, ", "));
  const std::string delimiter = table.delimiter == '\t'  ? "tabs"
                                : table.delimiter == ' ' ? "spaces"
                                                         : fmt::format("'{}'", table.delimiter);
  facts.say("cells", fmt::format("separated by {}, with a decimal {}", delimiter,
                                 table.decimal_mark == '.' ? "point" : "comma"));
  facts.say("rows skipped",
            fmt::format("{}; the numbers start on line {}", table.skipped_lines, table.first_line));
  facts.json.add("columns", columns);
  table.time_column > 0 ? facts.json.add("time_column", table.time_column)
                        : facts.json.add("time_column", NAN);
  facts.json.add("delimiter", std::string(1, table.delimiter))
      .add("decimal_mark", std::string(1, table.decimal_mark));
  facts.json.add("first_line", table.first_line).add("rows_skipped", table.skipped_lines);
}

void add_packing(Facts& facts, const io::PackedArray& array) {
  const bool has_range = pack::Layout::of(array.format).takes_range();
  facts.say("packed", fmt::format("{} numbers of shape {}, as {}{}", array.complex ? "complex" : "real",
                                  to_string(array.shape), array.format.name(),
                                  has_range ? " from " + pack::describe_range(array.format) : ""));
  facts.json.add("packed",
                 describe_format(array.format).add("shape", array.shape).add("complex", array.complex));
}

void run_info(const Arguments& arguments) {
  io::ReadOptions options = reading_options(arguments, io::TimeColumn::guessed);
  options.table.allows_gaps = true;
  if (!options.rate) options.table.uneven_times = io::UnevenTimes::told;
  io::Input input = open_input(arguments, options);
  const io::Extremes extremes = extremes_of(arguments, input);
  Facts facts;
  add_shape(facts, input.header(), input.shape());
  facts.say("values",
            fmt::format("{:.6g} to {:.6g}{}", extremes.lowest, extremes.highest,
                        extremes.missing > 0 ? fmt::format(", and {} without data", extremes.missing) : ""));
  facts.json.add("lowest", extremes.lowest).add("highest", extremes.highest).add("no_data", extremes.missing);
  add_rate(facts, input.header(), input.shape());
  if (input.header().table) add_table(facts, input.header());
  try {
    if (const auto array = io::packing_of(input.header().annotations)) add_packing(facts, *array);
  } catch (const Error& error) {  // It is a picture all the same.
    note(arguments, fmt::format("{} cannot be unpacked: {}", input.name(), error.what()));
  }
  if (arguments[json_option]) return print(facts.json.text());
  for (const std::string& line : facts.lines) print_line(line);
}

}  // namespace

Command info_command() {
  return {
      "info", "Show how a file is understood",
      Parameters{input_parameter("Any file that argand reads"), rate_option} + series_reading_parameters(),
      run_info};
}

}  // namespace argand::cli
