#include "common.hpp"

#include <cstdlib>

#include "base/text.hpp"
#include "console.hpp"
#include "io/input.hpp"
#include "io/no_data.hpp"
#include "io/packed.hpp"

namespace argand::cli {

Option input_option(std::string_view what) {
  return {"IN", "", fmt::format("{}; - is standard input", what), Option::Count::required};
}

Option output_option(std::string_view what) {
  return {"--output", "OUT", std::string(what), Option::Count::required};
}

Option bit_depth_option(std::string_view depths) { return {"--bit-depth", "N", std::string(depths)}; }

io::Output open_output(const Arguments& arguments, std::initializer_list<io::FileType> allowed) {
  return {*arguments.text("--output"), allowed, arguments.integer("--bit-depth", 1)};
}

Option device_option() {
  return {"--device", "NAME",
          "One that 'argand devices' lists, gl, or auto (default: $ARGAND_DEVICE, or auto)"};
}

Option threads_option() {
  return {"--threads", "N", "The most threads to use (default: one for each processor)"};
}

int thread_limit(const Arguments& arguments) { return arguments.integer("--threads", 0).value_or(0); }

std::string device_name(const Arguments& arguments) {
  const char* variable = std::getenv("ARGAND_DEVICE");
  return arguments.text("--device").value_or(variable != nullptr && *variable != 0 ? variable : "auto");
}

Json describe_device(const DeviceInfo& info) {
  Json json;
  json.add("name", info.name).add("available", info.available).add("software", info.software);
  json.add("description", info.description).add("reason", info.reason);
  return json;
}

Device open_device(const Arguments& arguments, const Workload& workload) {
  const std::string name = device_name(arguments);
  const DeviceOptions options{.threads = thread_limit(arguments)};
  return name == "auto" ? fastest_device(workload, options) : Device::open(name, options);
}

Option column_option() {
  return {"--column", "A,B", "Of a table: names, or numbers from 1 (default: all that hold numbers)"};
}

Option decimal_option() { return {"--decimal", "point|comma", "Of a table that leaves it open"}; }

Option skip_lines_option() { return {"--skip-lines", "N", "Of a table whose heading looks like data"}; }

io::Dataset read_input(const Arguments& arguments, bool allows_gaps) {
  io::TableOptions options{.skipped_lines = arguments.integer("--skip-lines", 0).value_or(0),
                           .allows_gaps = allows_gaps};
  const std::string columns = arguments.text("--column").value_or("");
  for (const std::string_view column : split(columns, ',')) options.columns.emplace_back(column);
  if (const std::optional<std::size_t> mark = arguments.choice("--decimal", {"point", "comma"})) {
    options.decimal_mark = mark == 0 ? io::DecimalMark::point : io::DecimalMark::comma;
  }
  const std::string path = *arguments.text("IN");
  io::Dataset input = io::read(path, options);
  for (const char* option : {"--column", "--decimal", "--skip-lines"}) {
    if (arguments.has(option) && input.medium != io::Medium::table) {
      wrong_usage("{} is for tables, and '{}' is none", option, path);
    }
  }
  if (input.no_data && !allows_gaps) {
    io::Dataset values = input.converted<double>(false);
    if (const Index count = io::mask_no_data(values, *input.no_data); count > 0) {
      fail(ErrorCode::unsupported, "'{}' has gaps: {} of its values are its no-data marker, {}", path, count,
           *input.no_data);
    }
  }
  for (const std::string& remark : input.remarks) note(arguments, remark);
  return input;
}

Option format_option(std::string_view help) { return {"--format", "F", std::string(help)}; }

Option range_option(std::string_view help) { return {"--range", "LO,HI", std::string(help)}; }

std::optional<pack::Range> chosen_range(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--range");
  if (!text) return std::nullopt;
  const std::optional<pack::Range> range = io::parse_range(*text);
  if (!range) wrong_usage("--range takes two numbers with ',' between them, not '{}'", *text);
  return range;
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

Option precision_option() {
  return {"--precision", "f32|f64", "Default: f64 for 64-bit input, otherwise f32"};
}

io::Dataset in_working_precision(const Arguments& arguments, const io::Dataset& input, bool complex) {
  const bool wide =
      arguments.choice("--precision", {"f32", "f64"}).value_or(input.number().bytes >= 8 ? 1 : 0) == 1;
  return wide ? input.converted<double>(complex) : input.converted<float>(complex);
}

Shape requested_shape(const Arguments& arguments, Shape shape, const Axes& axes) {
  const std::optional<Shape> lengths = arguments.integers("--shape");
  if (!lengths) return shape;
  if (lengths->size() != axes.size()) {
    wrong_usage("--shape needs one length for each transformed axis, and those are {} of the shape {}",
                to_string(axes), to_string(shape));
  }
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if ((*lengths)[i] < 1) wrong_usage("the lengths in --shape must be 1 or more, not {}", (*lengths)[i]);
    shape[axes[i]] = (*lengths)[i];
  }
  return shape;
}

}  // namespace argand::cli
