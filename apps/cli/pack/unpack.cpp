// argand unpack: the floats that a PNG file holds.
#include "cli/pack/format_options.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/input.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "io/image/packed.hpp"

namespace argand::cli {
namespace {

constexpr std::initializer_list<io::FileKind> unpacked_kinds{io::FileKind::array, io::FileKind::table,
                                                             io::FileKind::raster};

void run_unpack(const Arguments& arguments) {
  io::UnpackOptions options{.range = chosen_range(arguments)};
  if (arguments.has(format_option))
    options.format = format_with_range(arguments, arguments[format_option]).name();
  if (const std::optional<fft::Precision> precision = arguments[precision_option])
    options.number = with_real_type(*precision, []<class Real>(Real) { return io::number_of<Real>; });
  io::Output output = open_output(arguments, io::formats_of(unpacked_kinds));
  const io::Unpacked unpacked = io::read_packed(arguments[input_option], options);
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
          {input_parameter("A PNG file, or a tile as TIFF or lossless WebP"),
           worded(output_option, fmt::format("A {} file", endings_of(unpacked_kinds))),
           worded(format_option, "For a picture that 'argand pack' did not write"),
           worded(range_option, "For such a picture in linear16, linear24 or rgbm"),
           worded(precision_option, "Default: f32 for the formats that have an exponent, otherwise f64")},
          run_unpack};
}

}  // namespace argand::cli
