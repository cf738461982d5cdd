// argand fft: any transform of an array, a picture, a sound or a table.
#include "cli/fft/frequencies.hpp"
#include "cli/fft/problem_options.hpp"
#include "cli/fft/transform.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/input.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "cli/signal/series.hpp"
#include "cli/signal/tables.hpp"
#include "io/table/csv.hpp"
#include "io/values.hpp"

namespace argand::cli {
namespace {

using io::Dataset;
using io::Medium;

constexpr Flag verify_option{"--verify",
                             "Report the error against a higher precision on the CPU, and both times"};

Request make_request(const Arguments& arguments, const Dataset& input, Medium output_medium) {
  Request request{
      .options = {.shape = input.shape(), .kind = arguments[kind_option], .norm = arguments[norm_option]},
      .inverse = arguments[inverse_option]};
  fft::PlanOptions& options = request.options;
  if (input.shape().empty())
    fail(ErrorCode::unsupported, "the input is a single number, with no axis to transform");
  if (input.is_complex() && !request.reads_complex()) {
    wrong_usage(
        "the input is complex, and {} {} takes real numbers{}", kind_option.name, name_of(options.kind),
        options.kind == fft::Kind::real ? fmt::format(" unless {} is given", inverse_option.name) : "");
  }
  options.axes =
      chosen_axes(arguments, natural_axes(medium_of(input, output_medium), input.shape()), input.shape());
  if (request.inverse && options.kind == fft::Kind::real) {
    Index& length = options.shape[options.axes.back()];
    length = 2 * (length - 1);
    if (length == 0 && !arguments.has(shape_option))
      wrong_usage("one bin does not tell the signal's length; give {}", shape_option.name);
  }
  options.shape = requested_shape(arguments, options.shape, options.axes);
  return request;
}

void add_values(Json& json, const Dataset& result) {
  const Dataset wide = result.converted<double>(true);
  std::vector<double> real;
  std::vector<double> imag;
  for (const std::complex<double> value : wide.span<std::complex<double>>()) {
    real.push_back(value.real());
    imag.push_back(value.imag());
  }
  json.add("real", real);
  if (result.is_complex()) json.add("imag", imag);
}

/// Returns the number of clipped samples.
Index write_result(const Arguments& arguments, io::Output& output, Dataset& result,
                   const io::Meaning& input) {
  result.rate = written_rate(output, input.rate);
  result.is_stack = input.is_stack;
  // A spectrum's file does not say how deep its picture was, but the values do.
  if (output.medium() == Medium::picture && io::has_16_bit_levels(result)) {
    result.medium = Medium::picture;
    result.bit_depth = 16;
  }
  const Index clipped = output.write(result);
  note_writing(arguments, output, input.rate);
  return clipped;
}

/// Adds the findings to `json`, and returns them as a line.
std::string judge_result(const Reference& reference, const Transformed& outcome, const Device& device,
                         Json& json) {
  const verify::Errors errors = reference.compare(outcome.result);
  json.add("relative_error", errors.relative).add("largest_error", errors.largest);
  json.add("reference_precision", reference.precision()).add("reference_seconds", reference.seconds());
  return fmt::format("relative L2 error {:.2e}, largest error {:.2e}; {} on {}, {} in {} on cpu",
                     errors.relative, errors.largest, duration(outcome.seconds), device.name(),
                     duration(reference.seconds()), reference.precision());
}

void run_fft(const Arguments& arguments) {
  io::Input file = open_input(arguments, reading_options(arguments, io::TimeColumn::guessed));
  lay_row_along_time(arguments, file);
  Dataset input = file.whole();
  std::optional<io::Output> output;
  if (const std::optional<std::string> path = arguments[optional_output_option]) {
    output.emplace(*path, data_formats(), arguments[bit_depth_option], arguments[rescale_option]);
  }

  const Request request = make_request(arguments, input, output ? output->medium() : Medium::array);
  const Shape shape = request.output_shape();
  const bool has_frequencies = arguments[frequency_column_option];
  if (has_frequencies) check_has_frequencies(request);
  if (has_frequencies && output && !takes_table(*output))
    wrong_usage("{} needs a {} file", frequency_column_option.name,
                endings_of({io::FileKind::table, io::FileKind::array}));
  const bool prints_values = !output && (shape.size() == 1 || has_frequencies);
  if (output && !has_frequencies) output->check_shape(shape, request.writes_complex());
  if (!output && !prints_values && !arguments[verify_option]) {
    wrong_usage("the result has the shape {}, and only one axis can be printed; name a file with {}",
                to_string(shape), output_option.short_name);
  }

  input = std::move(input).resized(request.input_shape());
  const fft::Precision chosen = working_precision(arguments, input);
  input = in_precision(chosen, input, request.reads_complex());
  const Device device = open_device(arguments, workload_of({request.options, chosen}));
  Transformed outcome = transform(device, request, input);
  const std::string_view precision = name_in(precision_names, chosen);
  const fft::PlanOptions& options = request.options;
  Json json;
  json.add("device", device.name()).add("precision", precision).add("kind", name_of(options.kind));
  json.add("inverse", request.inverse)
      .add("norm", name_of(options.norm))
      .add("axes", options.axes)
      .add("shape", shape);
  json.add("plan_seconds", outcome.plan_seconds).add("seconds", outcome.seconds);

  std::string verdict;
  if (arguments[verify_option])
    verdict = judge_result(Reference(request, input, arguments[threads_option]), outcome, device, json);

  if (prints_values && arguments[json_option]) add_values(json, outcome.result);
  if (has_frequencies) {
    rate_or_one(arguments, file);
    outcome.result = with_frequencies(request, outcome.result, file.header());
    const std::span<const double> cells = outcome.result.span<double>();
    if (!output)
      json.add("frequencies", channel_of<double>({cells.begin(), cells.end()}, 0, outcome.result.shape()[1]));
  }
  if (output) {
    json.add("output", output->path())
        .add("clipped", write_result(arguments, *output, outcome.result, input));
    summarize(arguments, json,
              fmt::format("{}: {}{} transform over axes {}, shape {}, {} on {} in {}", output->path(),
                          request.inverse ? "inverse " : "", name_of(options.kind), to_string(options.axes),
                          to_string(shape), precision, device.name(), duration(outcome.seconds)));
  } else if (arguments[json_option]) {
    print(json.text());
  } else if (prints_values) {
    io::write_csv(outcome.result, print);
  }
  if (io::find_non_finite(outcome.result)) {
    note(arguments,
         fmt::format("the result has NaN or infinite values: the input has some, or is too large for {}",
                     precision));
  }
  if (verdict.empty() || arguments[json_option]) return;
  if (prints_values) {
    complain(verdict);  // Standard output holds the table.
  } else {
    print(verdict + "\n");
  }
}

}  // namespace

Command fft_command() {
  return {
      "fft", "Transform an array, a picture, a sound or a table",
      Parameters{
          input_parameter(fmt::format("A table, or a {} file", io::readable_formats())),
          worded(optional_output_option, fmt::format("A {} file (default: CSV on standard output)",
                                                     io::extensions_of(data_formats()))),
          inverse_option, kind_option,
          worded(axes_option,
                 "Default: all of an array, rows and columns of a picture, time of a sound, rows of a table"),
          shape_option, norm_option, frequency_column_option, verify_option, precision_option,
          bit_depth_parameter(), rescale_option,
          worded(rate_option,
                 fmt::format("In place of the input's own; a sound made from an array has {} by default",
                             default_rate)),
          device_parameter(), threads_option} +
          series_reading_parameters(),
      run_fft};
}

}  // namespace argand::cli
