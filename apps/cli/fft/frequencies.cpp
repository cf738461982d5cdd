#include "cli/fft/frequencies.hpp"

#include "cli/signal/series.hpp"
#include "cli/signal/tables.hpp"

namespace argand::cli {

void check_has_frequencies(const Request& request) {
  const fft::PlanOptions& options = request.options;
  if (!request.inverse && request.writes_complex() && options.shape.size() <= 2 && options.axes == Axes{0})
    return;
  wrong_usage("{} is for the forward Fourier transform of a series, along its first axis",
              frequency_column_option.name);
}

io::Dataset with_frequencies(const Request& request, const io::Dataset& spectrum, const io::Meaning& input) {
  const signal::SpectrumOptions bins{.segments = {.length = request.options.shape[0]},
                                     .rate = input.rate > 0 ? input.rate : 1};
  std::vector<TableColumn> columns{{{"frequency", frequency_unit_of(input)},
                                    request.reads_complex() ? signal::frequencies<std::complex<float>>(bins)
                                                            : signal::frequencies<float>(bins)}};
  const io::Dataset wide = spectrum.converted<double>(true);
  const std::vector<double> parts(wide.span<double>().begin(), wide.span<double>().end());
  const Index channels = element_count(spectrum.shape()) / spectrum.shape()[0];
  for (Index i = 0; i < channels; ++i) {
    const bool has_name = i < std::ssize(input.columns) && !input.columns[i].name.empty();
    const std::string owner =
        channels == 1 ? "" : " of " + (has_name ? input.columns[i].name : fmt::format("channel {}", i + 1));
    columns.push_back({{"real" + owner}, channel_of(parts, 2 * i, 2 * channels)});
    columns.push_back({{"imag" + owner}, channel_of(parts, 2 * i + 1, 2 * channels)});
  }
  return table_of(columns);
}

}  // namespace argand::cli
