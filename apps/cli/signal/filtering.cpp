#include "cli/signal/filtering.hpp"

#include "cli/fft/axes.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/precision.hpp"

namespace argand::cli {
namespace {

constexpr Flag linear_light_option{"--linear-light",
                                   "Work on the light that an sRGB picture stands for, as a lens does"};

}  // namespace

Parameters filtering_parameters(const Parameters& own) {
  using enum io::FileKind;
  return Parameters{
             input_parameter(fmt::format("A picture, a sound, a table or a {} file", endings_of({array})))} +
         own +
         Parameters{
             worded(output_option,
                    fmt::format("A {} file", endings_of({picture, raster, sound, table, array}))),
             worded(axes_option,
                    "Default: rows and columns of a picture, time of a sound or a table, all of an array"),
             linear_light_option,
             offset_option,
             rescale_option,
             bit_depth_parameter(),
             rate_option,
             precision_option,
             device_parameter(),
             threads_option} +
         series_reading_parameters();
}

Parameters series_writing_parameters(const Parameters& own) {
  using enum io::FileKind;
  return Parameters{input_parameter(fmt::format("A sound, a table or a {} file", endings_of({array})))} +
         own +
         Parameters{worded(output_option, fmt::format("A {} file", io::extensions_of(series_formats()))),
                    rescale_option,
                    bit_depth_parameter("Of a sound's sample, which from 32 on is a float", {sound}),
                    rate_option,
                    precision_option,
                    device_parameter(),
                    threads_option} +
         series_reading_parameters();
}

io::Formats series_formats() {
  return io::formats_of({io::FileKind::sound, io::FileKind::table, io::FileKind::array});
}

std::optional<signal::PixelFormat> pixel_format(const Arguments& arguments, const io::Dataset& input,
                                                Index channels) {
  const signal::PixelFormat format{channels, arguments[linear_light_option]};
  // The bands of a measurement are not colours, however many they are.
  const bool is_picture = input.medium == io::Medium::picture && input.full_scale != 1;
  if (format.linear_light && !is_picture)
    wrong_usage("{} is for pictures of 8 or 16 bits", linear_light_option.name);
  return is_picture && (format.linear_light || format.has_alpha()) ? std::optional(format) : std::nullopt;
}

void finish_samples(const Arguments& arguments, const std::optional<signal::PixelFormat>& format,
                    io::Dataset& samples) {
  const double offset = arguments[offset_option];
  io::with_reals(samples, [&]<class Real>(std::span<Real> parts) {
    if (format) signal::from_light(parts, *format);
    // Of a complex number only the real part moves, as if the imaginary one were its alpha.
    if (offset != 0)
      signal::add_to_colours(parts, format.value_or(signal::PixelFormat{samples.is_complex() ? 2 : 1}),
                             static_cast<Real>(offset));
  });
}

io::Meaning result_meaning(const io::Dataset& input, const io::Output& output) {
  return {.medium = input.medium,
          .bit_depth = input.bit_depth,
          .has_levels = input.has_levels,
          .is_stored = input.is_stored,
          .is_stack = input.is_stack,
          .axis = input.axis,
          .rate = written_rate(output, input.rate),
          .start = input.start,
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
