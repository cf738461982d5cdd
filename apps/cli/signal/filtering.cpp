#include "cli/signal/filtering.hpp"

#include <cmath>

#include "cli/shell/console.hpp"

namespace argand::cli {

std::vector<Option> with_filtering_options(std::vector<Option> options) {
  options.insert(options.end(),
                 {output_option("A .png, .jpg, .wav, .flac, .csv or .npy file"),
                  {"--axes", "A,B",
                   "Default: rows and columns of a picture, time of a sound or a table, all of an array"},
                  {"--linear-light", "", "Work on the light that an sRGB picture stands for, as a lens does"},
                  {"--offset", "V", "Add this to the result: 0.5 shows a picture's negative values"},
                  data_depth_option(),
                  rate_option(),
                  precision_option(),
                  device_option(),
                  threads_option()});
  return with_reading_options(std::move(options));
}

std::optional<signal::PixelFormat> pixel_format(const Arguments& arguments, const io::Dataset& input,
                                                Index channels) {
  const signal::PixelFormat format{channels, arguments.has("--linear-light")};
  // The bands of a measurement are not colours, however many they are.
  const bool is_picture = input.medium == io::Medium::picture && input.full_scale != 1;
  if (format.linear_light && !is_picture) wrong_usage("--linear-light is for pictures of 8 or 16 bits");
  return is_picture && (format.linear_light || format.has_alpha()) ? std::optional(format) : std::nullopt;
}

void finish_samples(const Arguments& arguments, const std::optional<signal::PixelFormat>& format,
                    io::Dataset& samples) {
  const double offset = arguments.real("--offset").value_or(0);
  if (!std::isfinite(offset)) wrong_usage("--offset takes a finite number, not {}", offset);
  io::with_reals(samples, [&]<class Real>(std::span<Real> parts) {
    if (format) signal::from_light(parts, *format);
    const Index period = format ? format->channels : samples.is_complex() ? 2 : 1;
    for (Index i = 0; offset != 0 && i < std::ssize(parts); ++i) {
      if (i % period < (format ? format->colours() : 1)) parts[i] += static_cast<Real>(offset);
    }
  });
}

io::Meaning result_meaning(const io::Dataset& input, const io::Output& output) {
  return {.medium = input.medium,
          .bit_depth = input.bit_depth,
          .rate = written_rate(output, input.rate),
          .start_time = input.start_time,
          .columns = input.columns};
}

void report_filtering(const Arguments& arguments, const Device& device, const io::Output& output,
                      const Shape& shape, const Axes& axes, double seconds, std::string_view what,
                      Json json) {
  json.add("device", device.name()).add("axes", axes).add("shape", shape).add("seconds", seconds);
  json.add("clipped", output.tally().clipped).add("output", output.path());
  summarize(arguments, json,
            fmt::format("{}: {} over axes {}, shape {}, on {} in {}", output.path(), what, to_string(axes),
                        to_string(shape), device.name(), duration(seconds)));
}

}  // namespace argand::cli
