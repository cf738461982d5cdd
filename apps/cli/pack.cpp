// argand pack: an array of floats as a PNG file.
#include "common.hpp"
#include "console.hpp"
#include "io/input.hpp"
#include "io/packed.hpp"
#include "pack/layout.hpp"

namespace argand::cli {
namespace {

/// Floats stay as they are. Doubles hold the other types exactly, or nearly, so that a value is rounded once.
io::Dataset read_values(const std::string& path) {
  const io::Dataset input = io::read(path);
  return input.number() == io::number_of<float> ? input.converted<float>(input.is_complex())
                                                : input.converted<double>(input.is_complex());
}

void run(const Arguments& arguments) {
  const pack::Format format = chosen_format(arguments).value_or(pack::Format::parse("ieee32"));
  io::Output output = open_output(arguments, {io::FileType::png});
  const io::Dataset values = read_values(*arguments.text("IN"));
  const io::PackingLoss loss = io::write_packed(output, values, format, {.clamp = arguments.has("--clamp")});

  if (loss.clamped > 0) {
    note(arguments, fmt::format("{} of the values lay beyond {:.6g} and were clamped", loss.clamped,
                                pack::Layout::of(format).largest()));
  }
  Json json;
  json.add("format", format.name()).add("shape", values.shape()).add("largest_error", loss.largest_error);
  json.add("clamped", loss.clamped).add("output", output.path());
  summarize(arguments, json,
            fmt::format("{}: shape {} as {}, largest error {:.3g}", output.path(), to_string(values.shape()),
                        format.name(), loss.largest_error));
}

}  // namespace

Command pack_command() {
  return {
      "pack",
      "Store floats in the 8-bit channels of a PNG file",
      {input_option("A .npy file, or any other that 'argand fft' reads"),
       output_option("A .png file; JPEG would change the bytes"),
       format_option("Default: ieee32"),
       {"--clamp", "", "Store a value that is out of range as the nearest finite one, instead of failing"}},
      run};
}

}  // namespace argand::cli
