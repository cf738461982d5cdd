// argand pack: an array of floats as a PNG file.
#include "cli/pack/format_options.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/input.hpp"
#include "cli/shell/output.hpp"
#include "io/image/packed.hpp"
#include "io/no_data.hpp"
#include "pack/layout.hpp"
#include "pack/loss.hpp"

namespace argand::cli {
namespace {

constexpr BoundedNumber error_limit{.lowest = 0,
                                    .highest = std::numeric_limits<double>::infinity(),
                                    .rule = "takes a number that is 0 or more"};

constexpr Option<BoundedNumber> max_error_option{{"--max-error", "E", "The largest error to allow"},
                                                 error_limit};
constexpr Option<BoundedNumber> max_relative_error_option{
    {"--max-relative-error", "E", "The largest error to allow, as a share of each value"}, error_limit};
constexpr Option<AnyNumber> nodata_option{
    {"--nodata", "V", "The value that marks missing data, to be stored as NaN or transparency"}};

/// Floats stay as they are. Doubles hold the other types exactly, or nearly, so that a value is rounded once.
io::Dataset read_values(const Arguments& arguments, bool holds_heights) {
  const std::optional<double> marker = arguments[nodata_option];
  io::ReadOptions options = reading_options(arguments, io::TimeColumn::none);
  options.table.allows_gaps = true;
  io::Dataset input = open_input(arguments, options).whole();
  // No map is from 0 to 1 m high.
  if (holds_heights && input.has_levels) input.full_scale = 1;
  io::Dataset values = input.number() == io::number_of<float> ? input.converted<float>(input.is_complex())
                                                              : input.converted<double>(input.is_complex());
  if (input.medium != io::Medium::sound && input.full_scale != 1) {
    note(arguments,
         fmt::format("the input is a picture, so its samples are divided by {}; --stored keeps them",
                     input.full_scale));
  }
  if (input.no_data) io::mask_no_data(values, *input.no_data);
  if (marker && io::mask_no_data(values, *marker / input.full_scale) == 0 && !std::isnan(*marker) &&
      marker != input.no_data) {
    note(arguments, fmt::format("no value is the no-data marker {}", *marker));
  }
  return values;
}

std::optional<pack::Tolerance> chosen_tolerance(const Arguments& arguments) {
  if (!arguments.has(max_error_option) && !arguments.has(max_relative_error_option)) return std::nullopt;
  const pack::Tolerance any;
  return pack::Tolerance{
      .max_error = arguments[max_error_option].value_or(any.max_error),
      .max_relative_error = arguments[max_relative_error_option].value_or(any.max_relative_error)};
}

/// Nothing for `auto`.
std::optional<pack::Format> named_format(const Arguments& arguments) {
  const std::string name = arguments[format_option];
  if (name != "auto") return format_with_range(arguments, name);
  if (!chosen_tolerance(arguments))
    wrong_usage("{} auto needs {} or {}", format_option.name, max_error_option.name,
                max_relative_error_option.name);
  if (arguments.has(range_option))
    wrong_usage("{} auto measures the range; to give one, name linear16 or linear24", format_option.name);
  return std::nullopt;
}

/// A range that reaches the usual no-data marker would put all real values on one step.
template <class Real>
pack::Range range_without_marker(std::span<const Real> values) {
  const pack::Range range = pack::measure_range(values);
  for (const double end : {range.lowest, range.highest}) {
    if (!io::is_near_largest_float(end)) continue;
    fail(ErrorCode::unsupported,
         "the values reach {0:.8g}, which often marks no data; give {1}={0:.8g} or {2}", end,
         nodata_option.name, range_option.name);
  }
  return range;
}

template <class Real>
pack::Format fit_format(const Arguments& arguments, const std::optional<pack::Format>& named,
                        std::span<const Real> values) {
  if (!named) return pack::choose_format(values, *chosen_tolerance(arguments));
  if (!pack::Layout::of(*named).takes_range() || arguments.has(range_option)) return *named;
  const pack::Range range = range_without_marker(values);
  if (pack::Layout::of(*named).is_linear()) return pack::Format::parse(named->name(), range);
  return range.highest > 0 ? pack::Format::parse(named->name(), {0, range.highest}) : *named;
}

template <class Real>
void check_loss(const Arguments& arguments, const pack::Format& format, std::span<const Real> values,
                const pack::Loss& loss) {
  if (loss.clamped > 0 && !arguments[clamp_option]) {
    fail(ErrorCode::unsupported, "{}; give {}, {} or another format",
         pack::describe_out_of_range(format, values), clamp_option.name, nodata_option.name);
  }
  if (!loss.is_within(chosen_tolerance(arguments).value_or(pack::Tolerance()))) {
    fail(ErrorCode::unsupported,
         "{} is not that accurate: it makes an error of {:.3g}, and a relative error of {:.3g}; try {} auto",
         format.name(), loss.largest_error, loss.largest_relative_error, format_option.name);
  }
}

void report_loss(const Arguments& arguments, const io::Output& output, const Shape& shape,
                 const pack::Format& format, const pack::Loss& loss) {
  const pack::Layout& layout = pack::Layout::of(format);
  if (loss.clamped > 0) {
    note(arguments, fmt::format("{} of the values lay outside {} and were clamped", loss.clamped,
                                pack::describe_range(format)));
  }
  Json json = describe_format(format);
  json.add("shape", shape)
      .add("largest_error", loss.largest_error)
      .add("largest_relative_error", loss.largest_relative_error);
  json.add("clamped", loss.clamped).add("no_data", loss.nans).add("output", output.path());
  std::string line = fmt::format("{}: shape {} as {}", output.path(), to_string(shape), format.name());
  if (layout.takes_range()) line += " from " + pack::describe_range(format);
  line += fmt::format(", largest error {:.3g}", loss.largest_error);
  if (arguments.has(max_relative_error_option) ||
      (format.max_relative_error() > 0 && loss.largest_error > 0)) {
    line += fmt::format(" (relative {:.3g})", loss.largest_relative_error);
  }
  if (loss.nans > 0) line += fmt::format(", {} without data", loss.nans);
  summarize(arguments, json, line);
}

/// A sampler that knew only the format would blend a pixel's channels with each other.
void note_channels(const Arguments& arguments, const io::Output& output, const io::PackedArray& array) {
  if (array.texels_in_pixel() == 1) return;
  const bool is_colour = array.shape.size() == 3 && array.shape[2] == 3 && !array.complex;
  note(arguments,
       fmt::format("each pixel is {} texels side by side, so take its shader from 'argand shader {}'{}",
                   array.texels_in_pixel(), output.path(),
                   is_colour ? "; rgbe, rgb9e5 and rgbm hold a colour in one texel" : ""));
}

void run_pack(const Arguments& arguments) {
  const std::optional<pack::Format> named = named_format(arguments);
  if (const io::FileFormat* file = io::format_named(arguments[output_option]); file && file->is_lossy) {
    wrong_usage("{} is lossy, and would turn the packed bytes into other numbers; write a .png file",
                file->name);
  }
  io::Output output = open_output(arguments, {&io::png_format});
  const io::Dataset values = read_values(
      arguments, named && pack::Layout::of(*named).fixed && !pack::Layout::of(*named).is_linear());
  if (named) io::check_suits_format({*named, values.shape(), values.is_complex()});
  io::with_reals(values, [&](auto reals) {
    const pack::Format format = fit_format(arguments, named, reals);
    const pack::Loss loss = pack::measure_loss(format, reals);
    check_loss(arguments, format, reals, loss);
    io::write_packed(output, values, format, {.clamp = true});
    note_channels(arguments, output, {format, values.shape(), values.is_complex()});
    report_loss(arguments, output, values.shape(), format, loss);
  });
}

}  // namespace

Command pack_command() {
  return {
      "pack", "Store floats in the 8-bit channels of a PNG file",
      Parameters{input_parameter("A .npy file, a TIFF, a table, or any other that 'argand fft' reads"),
                 worded(output_option, "A .png file; JPEG would change the bytes"),
                 worded(format_option,
                        "One that 'argand formats' lists, or auto for the smallest that is accurate "
                        "enough (default: {default})"),
                 worded(range_option, "Of linear16, linear24 and rgbm (default: the extremes of the values)"),
                 max_error_option, max_relative_error_option, nodata_option, clamp_option} +
          reading_parameters(),
      run_pack};
}

}  // namespace argand::cli
