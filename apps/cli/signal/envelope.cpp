// argand envelope: the magnitude of the analytic signal, or that signal itself.
#include "cli/shell/console.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/filtering.hpp"
#include "cli/signal/series.hpp"

namespace argand::cli {
namespace {

constexpr Flag analytic_option{"--analytic", "Write the complex analytic signal, in place of its magnitude"};

void run_envelope(const Arguments& arguments) {
  io::Output output = open_output(arguments, series_formats());
  io::Input file =
      open_series(arguments, reading_options(arguments, io::TimeColumn::guessed), arguments[input_option]);
  require_real(file, "envelope");
  const Shape shape = file.shape();
  const bool is_analytic = arguments[analytic_option];
  output.check_shape(shape, is_analytic);
  const io::Meaning meaning = result_meaning(file.header(), output);
  const fft::Precision precision = working_precision(arguments, file.header());
  const io::Dataset input = in_precision(precision, file.whole(), false);
  require_finite(input, file.name());
  io::Dataset result(shape, input.number(), is_analytic);
  static_cast<io::Meaning&>(result) = meaning;

  const Device device = open_device(arguments);
  Stopwatch stopwatch;
  with_real_type(precision, [&]<class Real>(Real) {
    const View<const Real> series(input.span<Real>().data(), shape);
    if (is_analytic)
      return signal::analytic<Real>(device, series, {result.span<std::complex<Real>>().data(), shape});
    signal::envelope<Real>(device, series, {result.span<Real>().data(), shape});
  });
  const double seconds = stopwatch.lap();
  output.write(result);
  note_writing(arguments, output, file.header().rate);
  report_filtering(arguments, device, output, shape, {0}, seconds,
                   is_analytic ? "analytic signal" : "envelope", {});
}

}  // namespace

Command envelope_command() {
  return {"envelope", "Find the envelope of a sound or a series, by the Hilbert transform",
          series_writing_parameters({analytic_option}), run_envelope};
}

}  // namespace argand::cli
