// argand unpack: the floats that a PNG file holds.
#include "common.hpp"
#include "console.hpp"
#include "io/packed.hpp"

namespace argand::cli {
namespace {

void run(const Arguments& arguments) {
  io::Output output = open_output(arguments, {io::FileType::npy, io::FileType::csv});
  const auto [values, format] = io::read_packed(*arguments.text("IN"), chosen_format(arguments));
  output.write(values);
  summarize(arguments,
            Json().add("format", format.name()).add("shape", values.shape()).add("output", output.path()),
            fmt::format("{}: shape {} from {}", output.path(), to_string(values.shape()), format.name()));
}

}  // namespace

Command unpack_command() {
  return {"unpack",
          "Read the floats that a PNG file holds",
          {input_option("A PNG file"), output_option("A .npy file, or .csv for one axis"),
           format_option("For a picture that 'argand pack' did not write")},
          run};
}

}  // namespace argand::cli
