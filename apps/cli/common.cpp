#include "common.hpp"

#include <cstdlib>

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

Device open_device(const Arguments& arguments) {
  const char* variable = std::getenv("ARGAND_DEVICE");
  const std::string name =
      arguments.text("--device").value_or(variable != nullptr && *variable != 0 ? variable : "auto");
  // A command computes once, so a GL device would have to win back the start of its driver, the compilation
  // of its shaders and two copies. No measurement yet says where it does.
  return Device::open(name == "auto" ? "cpu" : name, {.threads = thread_limit(arguments)});
}

Option format_option(std::string_view help) { return {"--format", "ieee32|float24", std::string(help)}; }

std::optional<pack::Format> chosen_format(const Arguments& arguments) {
  if (!arguments.has("--format")) return std::nullopt;
  return pack::Format::parse(*arguments.text("--format"));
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
