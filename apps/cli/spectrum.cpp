// argand spectrum: the centred log-magnitude of a picture.
#include "common.hpp"
#include "console.hpp"
#include "log_magnitude.hpp"
#include "transform.hpp"

namespace argand::cli {
namespace {

using io::Dataset;
using io::FileType;

/// The input as one complex channel.
Dataset read_plane(const Arguments& arguments) {
  const Dataset input = read_input(arguments);
  const Shape& shape = input.shape();
  if (input.medium != io::Medium::sound) {
    if (shape.size() == 2) return in_working_precision(arguments, input, true);
    if (shape.size() == 3 && shape[2] <= 4 && !input.is_complex()) {
      const Dataset grey = brightness(in_working_precision(arguments, input, false));
      return in_working_precision(arguments, grey, true);
    }
  }
  fail(ErrorCode::unsupported,
       "spectrum takes a picture or an array of two axes, not {} of shape {}; try 'argand fft'",
       input.medium == io::Medium::sound ? "a sound" : "an array", to_string(shape));
}

void run(const Arguments& arguments) {
  io::Output output = open_output(arguments, {FileType::png, FileType::jpeg, FileType::npy});
  const Device device = open_device(arguments);
  Dataset plane = read_plane(arguments);
  const Shape shape = requested_shape(arguments, plane.shape(), {0, 1});
  const Transformed outcome =
      transform(device, {.options = {.shape = shape}}, std::move(plane).resized(shape));

  Dataset decibels = centred_decibels(outcome.result);
  output.write(output.medium() == io::Medium::picture ? shade(decibels) : std::move(decibels));
  summarize(arguments,
            Json()
                .add("device", device.name())
                .add("shape", shape)
                .add("seconds", outcome.seconds)
                .add("output", output.path()),
            fmt::format("{}: centred log-magnitude, shape {}, on {} in {}", output.path(), to_string(shape),
                        device.name(), duration(outcome.seconds)));
}

}  // namespace

Command spectrum_command() {
  return {"spectrum",
          "Draw the centred log-magnitude spectrum of a picture",
          {input_option("A PNG, JPEG or .npy file"),
           output_option("A .png or .jpg picture, or .npy for decibels"),
           {"--shape", "ROWS,COLUMNS", "Pad or crop the picture first"},
           precision_option(),
           bit_depth_option("Of a PNG: 8 (default) or 16"),
           device_option(),
           threads_option()},
          run};
}

}  // namespace argand::cli
