#include "cli/shell/files.hpp"

#include <cmath>

#include "base/text.hpp"
#include "cli/shell/console.hpp"
#include "io/no_data.hpp"
#include "io/sound/sound.hpp"

namespace argand::cli {
namespace {

/// For a sound made from an array, which has no rate of its own.
constexpr int default_rate = 48000;

}  // namespace

std::vector<Option> with_reading_options(std::vector<Option> options) {
  options.insert(
      options.end(),
      {{"--column", "A,B", "Of a table: names, or numbers from 1 (default: all that hold numbers)"},
       {"--decimal", "point|comma", "Of a table that leaves it open"},
       {"--skip-lines", "N", "Of a table whose heading looks like data"},
       {"--raw", "TYPE", "Bare samples: u8, i16, f32 and so on, or I/Q as cu8, ci16, cf32"},
       {"--channels", "N", "Of bare samples (default: 1)"}});
  return options;
}

Option rate_option(std::string_view help) { return {"--rate", "HZ", std::string(help)}; }

io::ReadOptions reading_options(const Arguments& arguments, io::TimeColumn time_column) {
  io::ReadOptions options{.table = {.skipped_lines = arguments.integer("--skip-lines", 0).value_or(0),
                                    .time_column = time_column,
                                    .allows_uneven_time = arguments.has("--rate")},
                          .rate = arguments.real("--rate")};
  if (options.rate && !(std::isnormal(*options.rate) && *options.rate > 0)) {
    wrong_usage("--rate takes a number above 0, not {}", *options.rate);
  }
  const std::string columns = arguments.text("--column").value_or("");
  for (const std::string_view column : split(columns, ',')) options.table.columns.emplace_back(column);
  if (const std::optional<std::size_t> mark = arguments.choice("--decimal", {"point", "comma"})) {
    options.table.decimal_mark = mark == 0 ? io::DecimalMark::point : io::DecimalMark::comma;
  }
  if (const std::optional<std::string> type = arguments.text("--raw")) {
    options.raw = io::RawFormat::parse(*type);
    options.raw->channels = arguments.integer("--channels", 1).value_or(1);
    if (options.raw->channels > io::max_sound_channels)
      wrong_usage("--channels takes at most {}", io::max_sound_channels);
  } else if (arguments.has("--channels")) {
    wrong_usage("--channels is for bare samples, whose type --raw gives");
  }
  return options;
}

io::Input open_input(const Arguments& arguments, const io::ReadOptions& options) {
  io::Input input(*arguments.text("IN"), options);
  for (const char* option : {"--column", "--decimal", "--skip-lines"}) {
    if (arguments.has(option) && input.header().medium != io::Medium::table) {
      wrong_usage("{} is for tables, and {} is none", option, input.name());
    }
  }
  if (!options.table.allows_gaps) refuse_no_data(input);
  for (const std::string& remark : input.header().remarks) note(arguments, remark);
  return input;
}

void refuse_no_data(const io::Input& input) {
  const std::optional<double> marker = input.header().no_data;
  if (!marker) return;
  io::Dataset values = input.header().converted<double>(false);
  if (const Index count = io::mask_no_data(values, *marker); count > 0) {
    fail(ErrorCode::unsupported, "{} has gaps: {} of its values are its no-data marker, {}", input.name(),
         count, *marker);
  }
}

io::Medium medium_of(const io::Dataset& input, const io::Output& output) {
  return input.medium == io::Medium::array ? output.medium() : input.medium;
}

Axes natural_axes(io::Medium medium, const Shape& shape) {
  if (medium == io::Medium::picture && shape.size() > 2) return {0, 1};
  return medium == io::Medium::sound || medium == io::Medium::table ? Axes{0} : Axes{};
}

void require_finite(const io::Dataset& values, std::string_view file, Index first) {
  io::with_reals(values, [&](auto parts) {
    const auto bad = std::ranges::find_if(parts, [](auto part) { return !std::isfinite(part); });
    if (bad == parts.end()) return;
    fail(ErrorCode::unsupported,
         "{} holds {} at index {} of its first axis, which would spoil the whole result", file,
         std::isnan(*bad) ? "NaN" : "an infinity or an overlarge number",
         first + (bad - parts.begin()) / (std::ssize(parts) / values.shape()[0]));
  });
}

template <class Real>
io::Dataset read_block(const Arguments& arguments, io::Input& input, Index first, Index count, bool complex) {
  show_progress(arguments, "reading", static_cast<double>(first) / static_cast<double>(input.shape()[0]));
  io::Dataset rows = input.rows(first, count).converted<Real>(complex);
  if (input.header().number().kind == io::Number::Kind::floating) require_finite(rows, input.name(), first);
  return rows;
}

template io::Dataset read_block<float>(const Arguments&, io::Input&, Index, Index, bool);
template io::Dataset read_block<double>(const Arguments&, io::Input&, Index, Index, bool);

Option data_depth_option() {
  return bit_depth_option("Of a PNG: 8 or 16. Of a sound: 8, 16, 24, or in a WAV 32 for floats");
}

double written_rate(const io::Output& output, double input_rate) {
  return input_rate == 0 && output.medium() == io::Medium::sound ? default_rate : input_rate;
}

void note_writing(const Arguments& arguments, const io::Output& output, double input_rate,
                  std::string_view remedy) {
  if (written_rate(output, input_rate) != input_rate) {
    note(arguments,
         fmt::format("the input has no sample rate, so the output has {} Hz; --rate sets it", default_rate));
  } else if (output.medium() == io::Medium::sound && input_rate != std::round(input_rate)) {
    note(arguments, fmt::format("a sound's rate is a whole number, so {} Hz became {}", input_rate,
                                std::round(input_rate)));
  }
  const io::SampleTally& tally = output.tally();
  if (tally.clipped == 0) return;
  note(arguments,
       fmt::format("{} of {} samples lay outside {} and were clipped (they span {:.4g} to {:.4g}){}{}",
                   tally.clipped, tally.count, output.medium() == io::Medium::sound ? "-1..1" : "0..1",
                   tally.lowest, tally.highest, remedy.empty() ? "" : "; ", remedy));
}

}  // namespace argand::cli
