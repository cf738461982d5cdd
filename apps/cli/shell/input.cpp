#include "cli/shell/input.hpp"

#include <cmath>

#include "cli/shell/console.hpp"
#include "io/no_data.hpp"
#include "io/sound/sound.hpp"
#include "io/values.hpp"

namespace argand::cli {
namespace {

constexpr Named<io::DecimalMark> decimal_marks[]{{"point", io::DecimalMark::point},
                                                 {"comma", io::DecimalMark::comma}};

constexpr Option<Names> column_option{{"--column", "A,B",
                                       "Of a table: names, or numbers from 1 (default: all that hold "
                                       "numbers); or one array of a .npz or .mat"}};
constexpr Option<Names> time_column_option{
    {"--time-column", "A,B",
     "The column or the array that is the axis, the parts of a date from the year on, or none"}};
constexpr Option<Text> time_unit_option{
    {"--time-unit", "UNIT", "Of that axis: s, ms, ns, day, year, mm or any other"}};
constexpr Flag iq_option{"--iq", "Take two channels for I and Q"};
constexpr Flag stored_option{"--stored",
                             "Keep the integers of a picture or a sound, in place of 0..1 or -1..1"};
constexpr Option<Choice<io::DecimalMark>> decimal_option{
    {"--decimal", "{choices}", "Of a table that leaves it open"}, {decimal_marks}};
constexpr Defaulted<WholeNumber> skip_lines_option{
    {"--skip-lines", "N", "Of a table whose heading looks like data"}, 0, {.lowest = 0}};
constexpr Option<Text> raw_option{
    {"--raw", "TYPE", "Bare samples: u8, i16, f32 and so on, or I/Q as cu8, ci16, cf32"}};
constexpr Defaulted<WholeNumber> channels_option{
    {"--channels", "N", "Of bare samples (default: {default})"}, 1, {.lowest = 1}};

}  // namespace

Parameter input_parameter(std::string_view what) {
  return worded(input_option, fmt::format("{}; - is standard input", what));
}

Parameters reading_parameters() {
  return {column_option, decimal_option, skip_lines_option, raw_option, channels_option, stored_option};
}

Parameters series_reading_parameters() {
  return reading_parameters() + Parameters{time_column_option, time_unit_option, iq_option};
}

io::ReadOptions reading_options(const Arguments& arguments, io::TimeColumn time_column) {
  io::ReadOptions options{.table = {.skipped_lines = arguments[skip_lines_option],
                                    .time_column = time_column,
                                    .time_unit = arguments[time_unit_option]},
                          .rate = arguments[rate_option],
                          .is_iq = arguments[iq_option],
                          .is_stored = arguments[stored_option]};
  if (options.rate) options.table.uneven_times = io::UnevenTimes::ignored;
  if (const auto columns = arguments[time_column_option]) options.table.time_columns = *columns;
  if (const auto columns = arguments[column_option]) options.table.columns = *columns;
  if (const auto mark = arguments[decimal_option]) options.table.decimal_mark = *mark;
  if (const std::optional<std::string> type = arguments[raw_option]) {
    options.raw = io::RawFormat::parse(*type);
    options.raw->channels = arguments[channels_option];
    if (options.raw->channels > io::max_sound_channels)
      wrong_usage("{} takes at most {}", channels_option.name, io::max_sound_channels);
  } else if (arguments.has(channels_option)) {
    wrong_usage("{} is for bare samples, whose type {} gives", channels_option.name, raw_option.name);
  }
  return options;
}

io::Input open_input(const Arguments& arguments, const io::ReadOptions& options) {
  return open_input(arguments, options, arguments[input_option]);
}

io::Input open_input(const Arguments& arguments, const io::ReadOptions& options, const std::string& path) {
  io::Input input(path, options);
  if (input.header().medium != io::Medium::table) {
    const std::string why = fmt::format("is for tables, and {} is none", input.name());
    arguments.refuse({decimal_option, skip_lines_option}, why);
    if (!input.format().has_names)
      arguments.refuse({column_option, time_column_option, time_unit_option}, why);
  }
  if (!options.table.allows_gaps) refuse_no_data(input);
  for (const std::string& remark : input.header().remarks) note(arguments, remark);
  return input;
}

bool rates_differ(double first, double second) {
  return first > 0 && second > 0 && std::abs(second / first - 1) > 1e-4;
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

void require_finite(const io::Dataset& values, std::string_view file, Index first) {
  const std::optional<io::NonFinite> found = io::find_non_finite(values);
  if (!found) return;
  fail(ErrorCode::unsupported,
       "{} holds {} at index {} of its first axis, which would spoil the whole result", file,
       found->is_nan ? "NaN" : "an infinity or an overlarge number", first + found->row);
}

}  // namespace argand::cli
