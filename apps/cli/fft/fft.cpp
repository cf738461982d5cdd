// argand fft: any transform of an array, a picture, a sound or a table.
#include <cmath>

#include "cli/fft/problem_options.hpp"
#include "cli/fft/transform.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/files.hpp"
#include "io/table/csv.hpp"

namespace argand::cli {
namespace {

using io::Dataset;
using io::Medium;

Request make_request(const Arguments& arguments, const Dataset& input, Medium output_medium) {
  Request request{
      .options = {.shape = input.shape(), .kind = chosen_kind(arguments), .norm = chosen_norm(arguments)},
      .inverse = arguments.has("--inverse")};
  fft::PlanOptions& options = request.options;
  if (input.shape().empty())
    fail(ErrorCode::unsupported, "the input is a single number, with no axis to transform");
  if (input.is_complex() && !request.reads_complex()) {
    wrong_usage("the input is complex, and --kind {} takes real numbers{}", name_of(options.kind),
                options.kind == fft::Kind::real ? " unless --inverse is given" : "");
  }
  const Axes natural =
      natural_axes(input.medium == Medium::array ? output_medium : input.medium, input.shape());
  options.axes = fft::resolve_axes(arguments.integers("--axes").value_or(natural), input.shape());
  if (request.inverse && options.kind == fft::Kind::real) {
    Index& length = options.shape[options.axes.back()];
    length = 2 * (length - 1);
    if (length == 0 && !arguments.has("--shape"))
      wrong_usage("one bin does not tell the signal's length; give --shape");
  }
  options.shape = requested_shape(arguments, options.shape, options.axes);
  return request;
}

template <class Real>
bool all_finite(const Dataset& data) {
  return std::ranges::all_of(data.span<Real>(), [](Real value) { return std::isfinite(value); });
}

void add_values(Json& json, const Dataset& result) {
  const Dataset wide = result.converted<double>(true);
  std::vector<double> real;
  std::vector<double> imag;
  for (const std::complex<double> value : wide.span<std::complex<double>>()) {
    real.push_back(value.real());
    imag.push_back(value.imag());
  }
  json.add("real", std::move(real));
  if (result.is_complex()) json.add("imag", std::move(imag));
}

/// Returns the number of clipped samples.
Index write(const Arguments& arguments, io::Output& output, Dataset& result, double rate) {
  result.rate = written_rate(output, rate);
  // A spectrum's file does not say how deep its picture was, but the values do.
  if (output.medium() == Medium::picture && io::has_16_bit_levels(result)) {
    result.medium = Medium::picture;
    result.bit_depth = 16;
  }
  const Index clipped = output.write(result);
  note_writing(arguments, output, rate);
  return clipped;
}

/// Adds the findings to `json`, and returns them as a line.
std::string verify(const Reference& reference, const Transformed& outcome, const Device& device, Json& json) {
  const Reference::Errors errors = reference.compare(outcome.result);
  json.add("relative_error", errors.relative).add("largest_error", errors.largest);
  json.add("reference_precision", reference.precision()).add("reference_seconds", reference.seconds());
  return fmt::format("relative L2 error {:.2e}, largest error {:.2e}; {} on {}, {} in {} on cpu",
                     errors.relative, errors.largest, duration(outcome.seconds), device.name(),
                     duration(reference.seconds()), reference.precision());
}

void run(const Arguments& arguments) {
  Dataset input = open_input(arguments, reading_options(arguments, io::TimeColumn::guessed)).whole();
  const double rate = input.rate;
  std::optional<io::Output> output;
  if (const std::optional<std::string> path = arguments.text("--output")) {
    output.emplace(*path, data_formats(), arguments.integer("--bit-depth", 1));
  }

  const Request request = make_request(arguments, input, output ? output->medium() : Medium::array);
  const Shape shape = request.output_shape();
  const bool prints_values = !output && shape.size() == 1;
  if (output) output->check_shape(shape, request.writes_complex());
  if (!output && !prints_values && !arguments.has("--verify")) {
    wrong_usage("the result has the shape {}, and only one axis can be printed; name a file with -o",
                to_string(shape));
  }

  input = in_working_precision(arguments, std::move(input).resized(request.input_shape()),
                               request.reads_complex());
  const bool single = input.number() == io::number_of<float>;
  const Device device = open_device(
      arguments, workload_of({request.options, single ? fft::Precision::f32 : fft::Precision::f64}));
  Transformed outcome = transform(device, request, input);
  const char* precision = single ? "f32" : "f64";
  const fft::PlanOptions& options = request.options;
  Json json;
  json.add("device", device.name()).add("precision", precision).add("kind", name_of(options.kind));
  json.add("inverse", request.inverse)
      .add("norm", name_of(options.norm))
      .add("axes", options.axes)
      .add("shape", shape);
  json.add("plan_seconds", outcome.plan_seconds).add("seconds", outcome.seconds);

  std::string verdict;
  if (arguments.has("--verify"))
    verdict = verify(Reference(request, input, thread_limit(arguments)), outcome, device, json);

  if (output) {
    json.add("output", output->path()).add("clipped", write(arguments, *output, outcome.result, rate));
    summarize(arguments, json,
              fmt::format("{}: {}{} transform over axes {}, shape {}, {} on {} in {}", output->path(),
                          request.inverse ? "inverse " : "", name_of(options.kind), to_string(options.axes),
                          to_string(shape), precision, device.name(), duration(outcome.seconds)));
  } else if (arguments.has("--json")) {
    if (prints_values) add_values(json, outcome.result);
    print(json.text());
  } else if (prints_values) {
    io::write_csv(outcome.result, print);
  }
  if (!(single ? all_finite<float>(outcome.result) : all_finite<double>(outcome.result))) {
    note(arguments,
         fmt::format("the result has NaN or infinite values: the input has some, or is too large for {}",
                     precision));
  }
  if (verdict.empty() || arguments.has("--json")) return;
  if (prints_values) {
    complain(verdict);  // Standard output holds the table.
  } else {
    print(verdict + "\n");
  }
}

}  // namespace

Command fft_command() {
  return {"fft", "Transform an array, a picture, a sound or a table",
          with_reading_options(
              {input_option("A table, or a .npy, PNG, JPEG, TIFF, WAV, AIFF, FLAC or Ogg file"),
               {"--output", "OUT",
                "A .npy, .csv, .png, .jpg, .wav or .flac file (default: CSV on standard output)"},
               {"--inverse", "", "From the spectrum back to the signal"},
               kind_option(),
               {"--axes", "A,B",
                "Default: all of an array, rows and columns of a picture, time of a sound, rows of a table"},
               {"--shape", "N,M", "Pad or crop the transformed axes to these lengths"},
               {"--norm", "backward|ortho|forward",
                "Which direction is divided by the length (default: backward)"},
               {"--verify", "", "Report the error against a higher precision on the CPU, and both times"},
               precision_option(),
               data_depth_option(),
               rate_option("In place of the input's own; a sound made from an array has 48000 by default"),
               device_option(),
               threads_option()}),
          run};
}

}  // namespace argand::cli
