// argand levels: the root mean square of a sound or a series in bands of frequency.
#include <cmath>

#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "cli/signal/series.hpp"
#include "cli/signal/tables.hpp"
#include "io/plot/value_axis.hpp"

namespace argand::cli {
namespace {

using signal::FrequencyBand;

constexpr Defaulted<WholeNumber> per_octave_option{
    {"--per-octave", "N", "Bands in an octave: 1 for octaves, or by default {default} for thirds"},
    3,
    {.lowest = 1}};
constexpr Option<Interval> band_option{{"--band", "LO,HI", "One band of your own, in place of those"},
                                       {"frequencies", true}};

constexpr FrequencyBand audible{20, 20000};
/// By default a band is at least so many times as wide as the series can resolve, and lies within so many
/// decades of half the rate.
constexpr double least_resolutions_in_band = 2;
constexpr double most_level_decades = 4;
constexpr double most_level_decibels = 140;

std::vector<FrequencyBand> chosen_bands(const Arguments& arguments, const io::Input& input, double rate) {
  if (const auto band = arguments[band_option]) {
    arguments.refuse({per_octave_option, frequencies_option},
                     fmt::format("does not go with {}", band_option.name));
    return {{band->lowest, band->highest}};
  }
  const int per_octave = arguments[per_octave_option];
  const double half_width = std::pow(10, 0.15 / per_octave);
  const double resolved = least_resolutions_in_band * rate / static_cast<double>(input.shape()[0]) /
                          (half_width - 1 / half_width);
  FrequencyBand centres{std::max(resolved, rate / 2 / std::pow(10, most_level_decades)), rate / 2};
  if (const auto range = arguments[frequencies_option]) {
    centres = {range->lowest > 0 ? range->lowest : centres.lowest, std::min(range->highest, centres.highest)};
  } else if (input.header().medium == io::Medium::sound && rate > 100 * audible.lowest) {
    centres = {std::max(resolved, audible.lowest), std::min(audible.highest, centres.highest)};
  }
  std::vector<FrequencyBand> bands;
  if (centres.lowest <= centres.highest) bands = signal::octave_bands(per_octave, centres);
  // A band that is cut a little short still has nearly its level: 20 kHz does at a rate of 44.1 kHz.
  std::erase_if(
      bands, [&](const FrequencyBand& band) { return std::lerp(band.lowest, band.highest, 0.9) > rate / 2; });
  if (bands.empty())
    wrong_usage("no band lies between {:.4g} and {:.4g}; {} gives one", centres.lowest, centres.highest,
                band_option.name);
  return bands;
}

double centre_of(const FrequencyBand& band) { return std::sqrt(band.lowest * band.highest); }

/// Octaves and thirds are known by the preferred numbers of ISO 266: 31.5, 63, 125.
double nominal_centre(const FrequencyBand& band, int per_octave) {
  if (per_octave != 1 && per_octave != 3) return centre_of(band);
  constexpr double preferred[]{1, 1.25, 1.6, 2, 2.5, 3.15, 4, 5, 6.3, 8};
  const double tenths = std::round(10 * std::log10(centre_of(band)));
  const double decade = std::floor(tenths / 10);
  return preferred[static_cast<int>(tenths - 10 * decade)] * std::pow(10, decade);
}

struct Levels {
  std::vector<FrequencyBand> bands;
  std::string frequency_unit;
  std::vector<io::Column> channels;
  /// (bands, channels).
  std::vector<double> values{};

  [[nodiscard]] std::vector<double> of(Index channel) const {
    return channel_of(values, channel, std::ssize(channels));
  }
};

io::Dataset level_table(const Levels& levels) {
  std::vector<TableColumn> columns;
  for (const char* name : {"centre", "lowest", "highest"})
    columns.push_back({{name, levels.frequency_unit}, {}});
  for (const FrequencyBand& band : levels.bands) {
    columns[0].cells.push_back(centre_of(band));
    columns[1].cells.push_back(band.lowest);
    columns[2].cells.push_back(band.highest);
  }
  for (Index i = 0; i < std::ssize(levels.channels); ++i) {
    const io::Column& channel = levels.channels[i];
    columns.push_back(
        {{levels.channels.size() > 1 ? "RMS of " + channel.name : "RMS", channel.unit}, levels.of(i)});
  }
  return table_of(columns);
}

/// As stairs.
void draw_levels(const Levels& levels, const io::Titles& titles, io::Output& output) {
  const double lowest = levels.bands.front().lowest;
  io::LinePlot plot{
      titles,
      {fmt::format("frequency ({})", levels.frequency_unit), lowest, levels.bands.back().highest, lowest > 0},
      {}};
  for (const FrequencyBand& band : levels.bands) plot.xs.insert(plot.xs.end(), {band.lowest, band.highest});
  for (Index i = 0; i < std::ssize(levels.channels); ++i) {
    io::LinePlot::Panel& panel = plot.panel_for(decibels_label("RMS", levels.channels[i].unit));
    panel.has_legend = levels.channels.size() > 1;
    std::vector<double>& stairs =
        panel.curves.emplace_back(io::LinePlot::Curve{levels.channels[i].name, {}, i}).ys;
    for (const double level : in_decibels(levels.of(i))) stairs.insert(stairs.end(), 2, level);
  }
  for (io::LinePlot::Panel& panel : plot.panels) io::fit_decibels(plot, panel, most_level_decibels);
  plot.write(output);
}

void print_levels(const Arguments& arguments, const Levels& levels) {
  for (Index i = 0; i < std::ssize(levels.channels); ++i) {
    const std::string& unit = levels.channels[i].unit;
    print_line(fmt::format("The RMS of {}:", levels.channels[i].name));
    const std::vector<double> values = levels.of(i);
    for (std::size_t k = 0; k < values.size(); ++k) {
      const FrequencyBand& band = levels.bands[k];
      const std::string name =
          arguments.has(band_option)
              ? fmt::format("{:g} to {:g}", band.lowest, band.highest)
              : fmt::format("{:.5g}", nominal_centre(band, arguments[per_octave_option]));
      print_line(fmt::format("  {:>8} {}  {:>#10.4g}{}{}  {:6.1f} dB", name, levels.frequency_unit, values[k],
                             unit.empty() ? "" : " ", unit, 20 * std::log10(values[k])));
    }
  }
}

void run_levels(const Arguments& arguments) {
  std::optional<io::Output> output;
  if (const auto path = arguments[optional_output_option])
    output.emplace(*path, plot_formats({io::FileKind::table, io::FileKind::array}));
  io::Input input =
      open_series(arguments, reading_options(arguments, io::TimeColumn::guessed), arguments[input_option]);
  require_real(input, "levels");
  const double rate = rate_or_one(arguments, input);
  Levels levels{chosen_bands(arguments, input, rate), frequency_unit_of(input.header()), channels_of(input)};
  const Device device = open_device(arguments);
  with_real_type(working_precision(arguments, input.header()), [&]<class Real>(Real) {
    levels.values = signal::band_rms<Real>(device, source_of<Real>(arguments, input), levels.bands, rate);
  });
  show_progress(arguments, "", 1);
  require_finite_power(levels.values);

  std::vector<Json> bands;
  for (const FrequencyBand& band : levels.bands) {
    const auto own =
        std::span(levels.values).subspan(bands.size() * levels.channels.size(), levels.channels.size());
    bands.emplace_back()
        .add("centre", centre_of(band))
        .add("lowest", band.lowest)
        .add("highest", band.highest)
        .add("rms", own);
  }
  Json json;
  json.add("device", device.name()).add("frequency_unit", levels.frequency_unit).add("bands", bands);
  if (!output) return arguments[json_option] ? print(json.text()) : print_levels(arguments, levels);
  const std::string what = arguments.has(band_option) ? "one band"
                                                      : fmt::format("{} bands, {} in an octave", bands.size(),
                                                                    arguments[per_octave_option]);
  if (takes_table(*output)) {
    output->write(level_table(levels));
  } else {
    draw_levels(levels, {title_of(arguments, "Band levels"), what}, *output);
  }
  summarize(arguments, json.add("output", output->path()),
            fmt::format("{}: RMS in {}", output->path(), what));
}

}  // namespace

Command levels_command() {
  return {
      "levels", "Measure the RMS in octaves, thirds of an octave, or any band",
      Parameters{
          input_parameter(fmt::format("A sound, a table or a {} file", endings_of({io::FileKind::array}))),
          worded(optional_output_option, fmt::format("A {} plot, or a {} table (default: print them)",
                                                     io::extensions_of(plot_formats()),
                                                     endings_of({io::FileKind::table, io::FileKind::array}))),
          per_octave_option,
          worded(frequencies_option, "The centres to cover (default: for a sound, 20 to 20000)"), band_option,
          rate_option, precision_option, device_parameter(), threads_option} +
          series_reading_parameters(),
      run_levels};
}

}  // namespace argand::cli
