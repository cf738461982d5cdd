#include "cli/shell/common.hpp"

#include <cstdlib>

#include "cli/shell/console.hpp"
#include "io/image/packed.hpp"

namespace argand::cli {

Option input_option(std::string_view what) {
  return {"IN", "", fmt::format("{}; - is standard input", what), Option::Count::required};
}

Option output_option(std::string_view what) {
  return {"--output", "OUT", std::string(what), Option::Count::required};
}

Option bit_depth_option(std::string_view depths) { return {"--bit-depth", "N", std::string(depths)}; }

io::Output open_output(const Arguments& arguments, const io::Formats& allowed) {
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

bool computes_in_f64(const Arguments& arguments, const io::Dataset& input) {
  return arguments.choice("--precision", {"f32", "f64"}).value_or(input.number().bytes >= 8 ? 1 : 0) == 1;
}

io::Dataset in_working_precision(const Arguments& arguments, const io::Dataset& input, bool complex) {
  return computes_in_f64(arguments, input) ? input.converted<double>(complex)
                                           : input.converted<float>(complex);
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
