// argand unpack: the floats that a PNG file holds.
#include "cli/shell/common.hpp"
#include "cli/shell/console.hpp"
#include "io/image/packed.hpp"

namespace argand::cli {
namespace {

void run(const Arguments& arguments) {
  io::UnpackOptions options{.range = chosen_range(arguments)};
  if (const std::optional<std::string> name = arguments.text("--format")) {
    options.format = format_with_range(arguments, *name).name();
  }
  if (const std::optional<std::size_t> precision = arguments.choice("--precision", {"f32", "f64"})) {
    options.number = precision == 0 ? io::number_of<float> : io::number_of<double>;
  }
  io::Output output = open_output(arguments, io::formats_of({io::FileKind::array, io::FileKind::table}));
  const io::Unpacked unpacked = io::read_packed(*arguments.text("IN"), options);
  const io::Dataset& values = unpacked.values;
  output.write(values);
  summarize(
      arguments, describe_format(unpacked.format).add("shape", values.shape()).add("output", output.path()),
      fmt::format("{}: shape {} from {}", output.path(), to_string(values.shape()), unpacked.format.name()));
}

}  // namespace

Command unpack_command() {
  return {"unpack",
          "Read the floats that a PNG file holds",
          {input_option("A PNG file"),
           output_option("A .npy or .csv file"),
           format_option("For a picture that 'argand pack' did not write"),
           range_option("For such a picture in linear16 or linear24"),
           {"--precision", "f32|f64", "Default: f32 for the float formats, otherwise f64"}},
          run};
}

}  // namespace argand::cli
