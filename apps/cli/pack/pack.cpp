// argand pack: an array of floats as a PNG file.
#include "cli/shell/console.hpp"
#include "cli/shell/files.hpp"
#include "io/image/packed.hpp"
#include "io/no_data.hpp"
#include "pack/layout.hpp"
#include "pack/loss.hpp"

namespace argand::cli {
namespace {

/// Floats stay as they are. Doubles hold the other types exactly, or nearly, so that a value is rounded once.
io::Dataset read_values(const Arguments& arguments) {
  const std::optional<double> marker = arguments.real("--nodata");
  io::ReadOptions options = reading_options(arguments, io::TimeColumn::none);
  options.table.allows_gaps = true;
  const io::Dataset input = open_input(arguments, options).whole();
  io::Dataset values = input.number() == io::number_of<float> ? input.converted<float>(input.is_complex())
                                                              : input.converted<double>(input.is_complex());
  if (input.medium != io::Medium::sound && input.full_scale != 1) {
    note(arguments,
         fmt::format("the input is a picture, so its samples are divided by {}", input.full_scale));
  }
  if (input.no_data) io::mask_no_data(values, *input.no_data);
  if (marker && io::mask_no_data(values, *marker / input.full_scale) == 0 && !std::isnan(*marker) &&
      marker != input.no_data) {
    note(arguments, fmt::format("no value is the no-data marker {}", *marker));
  }
  return values;
}

std::optional<pack::Tolerance> chosen_tolerance(const Arguments& arguments) {
  std::optional<pack::Tolerance> tolerance;
  for (const auto& [option, limit] : {std::pair{"--max-error", &pack::Tolerance::max_error},
                                      {"--max-relative-error", &pack::Tolerance::max_relative_error}}) {
    const std::optional<double> value = arguments.real(option);
    if (!value) continue;
    if (!(*value >= 0)) wrong_usage("{} takes a number that is 0 or more, not {}", option, *value);
    if (!tolerance) tolerance.emplace();
    (*tolerance).*limit = *value;
  }
  return tolerance;
}

/// Nothing for `auto`.
std::optional<pack::Format> named_format(const Arguments& arguments) {
  const std::string name = arguments.text("--format").value_or("ieee32");
  if (name != "auto") return format_with_range(arguments, name);
  if (!chosen_tolerance(arguments)) wrong_usage("--format auto needs --max-error or --max-relative-error");
  if (arguments.has("--range"))
    wrong_usage("--format auto measures the range; to give one, name linear16 or linear24");
  return std::nullopt;
}

/// A range that reaches the usual no-data marker would put all real values on one step.
template <class Real>
pack::Range range_without_marker(std::span<const Real> values) {
  const pack::Range range = pack::measure_range(values);
  for (const double end : {range.lowest, range.highest}) {
    if (!io::is_near_largest_float(end)) continue;
    fail(ErrorCode::unsupported,
         "the values reach {0:.8g}, which often marks no data; give --nodata={0:.8g} or --range", end);
  }
  return range;
}

template <class Real>
pack::Format fit_format(const Arguments& arguments, const std::optional<pack::Format>& named,
                        std::span<const Real> values) {
  if (!named) return pack::choose_format(values, *chosen_tolerance(arguments));
  if (!pack::Layout::of(*named).is_linear() || arguments.has("--range")) return *named;
  return pack::Format::parse(named->name(), range_without_marker(values));
}

template <class Real>
void check_loss(const Arguments& arguments, const pack::Format& format, std::span<const Real> values,
                const pack::Loss& loss) {
  if (loss.clamped > 0 && !arguments.has("--clamp")) {
    fail(ErrorCode::unsupported, "{}; give --clamp, --nodata or another format",
         pack::describe_out_of_range(format, values));
  }
  if (!loss.is_within(chosen_tolerance(arguments).value_or(pack::Tolerance()))) {
    fail(ErrorCode::unsupported,
         "{} is not that accurate: it makes an error of {:.3g}, and a relative error of {:.3g}; try --format "
         "auto",
         format.name(), loss.largest_error, loss.largest_relative_error);
  }
}

void report(const Arguments& arguments, const io::Output& output, const Shape& shape,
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
  if (layout.is_linear()) line += " from " + pack::describe_range(format);
  line += fmt::format(", largest error {:.3g}", loss.largest_error);
  if (arguments.has("--max-relative-error") || (layout.floating && loss.largest_error > 0)) {
    line += fmt::format(" (relative {:.3g})", loss.largest_relative_error);
  }
  if (loss.nans > 0) line += fmt::format(", {} without data", loss.nans);
  summarize(arguments, json, line);
}

void run(const Arguments& arguments) {
  const std::optional<pack::Format> named = named_format(arguments);
  if (const io::FileFormat* file = io::format_named(*arguments.text("--output")); file && file->is_lossy) {
    wrong_usage("{} is lossy, and would turn the packed bytes into other numbers; write a .png file",
                file->name);
  }
  io::Output output = open_output(arguments, {&io::png_format});
  const io::Dataset values = read_values(arguments);
  io::with_reals(values, [&](auto reals) {
    const pack::Format format = fit_format(arguments, named, reals);
    const pack::Loss loss = pack::measure_loss(format, reals);
    check_loss(arguments, format, reals, loss);
    io::write_packed(output, values, format, {.clamp = true});
    report(arguments, output, values.shape(), format, loss);
  });
}

}  // namespace

Command pack_command() {
  return {
      "pack", "Store floats in the 8-bit channels of a PNG file",
      with_reading_options(
          {input_option("A .npy file, a TIFF, a table, or any other that 'argand fft' reads"),
           output_option("A .png file; JPEG would change the bytes"),
           format_option("One that 'argand formats' lists, or auto for the smallest that is accurate enough "
                         "(default: ieee32)"),
           range_option("Of linear16 and linear24 (default: the extremes of the values)"),
           {"--max-error", "E", "The largest error to allow"},
           {"--max-relative-error", "E", "The largest error to allow, as a share of each value"},
           {"--nodata", "V", "The value that marks missing data, to be stored as NaN or transparency"},
           {"--clamp", "",
            "Store a value that is out of range as the nearest finite one, instead of failing"}}),
      run};
}

}  // namespace argand::cli
