#include "io/table/time/search.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "io/table/lines.hpp"
#include "io/table/time/calendar_columns.hpp"

namespace argand::io {
namespace {

/// Fewer rows may rise by chance: evenly, and at all.
constexpr std::size_t fewest_even_rows = 8;
constexpr std::size_t fewest_rising_rows = 32;

/// The share of the steps that must be near the usual one, for a column to be a time even if some are faulty.
constexpr double fitting_share = 0.75;

/// A wider table is more likely a grid.
constexpr std::size_t most_channels = 32;

/// The time is looked for among so many columns at each end of a wide table.
constexpr std::size_t searched_columns = 64;

/// The days from 1900 to 1955 and to 2100.
constexpr double earliest_serial_day = 20000;
constexpr double latest_serial_day = 73000;

/// A bare step of so many seconds that is no whole minute is more likely a count of smaller units.
constexpr double longest_bare_step = 1e4;
constexpr double latest_bare_time = 4e9;

constexpr std::string_view overriding = "--time-column and --time-unit override that";

/// The share of the steps that are above zero, and that are near the usual one.
std::pair<double, double> shares_of_steps(const std::vector<double>& times) {
  const double usual = usual_step(times);
  double rising = 0;
  double fitting = 0;
  for (std::size_t i = 1; i < times.size(); ++i) {
    rising += times[i] > times[i - 1] ? 1 : 0;
    fitting += usual > 0 && std::abs(times[i] - times[i - 1] - usual) <= 0.501 * usual ? 1 : 0;
  }
  const auto steps = static_cast<double>(std::max<std::size_t>(times.size(), 2) - 1);
  return {rising / steps, fitting / steps};
}

/// "seconds_elapsed", "Year", and with `may_be_length` "x_mm".
std::optional<AxisUnit> unit_in_name(std::string_view name, bool may_be_length) {
  const std::vector<std::string> words = words_of(name);
  if (words.empty()) return std::nullopt;
  if (std::ranges::count(words, "per") > 0) return std::nullopt;
  if (const std::optional<AxisUnit> unit = time_unit(words.back())) return unit;
  if (const std::optional<AxisUnit> unit = time_unit(words[0]); unit && words[0].size() > 2) return unit;
  return may_be_length ? length_unit(words.back()) : std::nullopt;
}

class TimeSearch {
 public:
  TimeSearch(const Rows& rows, const Heading& heading, const Settings& settings, DecimalMark mark,
             const TableOptions& options)
      : rows_(rows), heading_(heading), settings_(settings), mark_(mark), options_(options) {}

  std::optional<TimeColumns> find(const std::vector<std::size_t>& free) {
    const bool may_guess = options_.time_column == TimeColumn::guessed;
    std::vector<TimeSource> sources = find_calendar_columns(rows_, heading_, free, mark_, may_guess);
    const std::size_t calendars = sources.size();
    for (const std::size_t column : free) {
      const auto has_it = [&](const TimeSource& source) {
        return std::ranges::count(source.cells, column, &TimeCell::column) > 0;
      };
      if (std::none_of(sources.begin(), sources.begin() + calendars, has_it) && is_named_time(column))
        sources.push_back(number_source(column));
    }
    if (sources.empty()) return may_guess && !free.empty() ? guess(free) : std::nullopt;

    // The finest clock wins, then one with a unit, then the first.
    std::vector<std::tuple<int, bool, Index>> ranks;
    for (const TimeSource& source : sources) {
      ranks.emplace_back(std::lround(4 * shares_of_steps(sampled(source).offsets).first), source.is_certain,
                         -static_cast<Index>(source.cells[0].column));
    }
    TimeColumns found{sources[std::ranges::max_element(ranks) - ranks.begin()]};
    for (const TimeSource& other : sources) {
      if (other.cells[0].column != found.source.cells[0].column) add_repeat(other, found);
    }
    return found;
  }

  /// Of the columns that the user has named.
  TimeColumns take(const std::vector<std::size_t>& columns) {
    std::vector<TimeSource> sources = find_calendar_columns(rows_, heading_, columns, mark_, false);
    if (!sources.empty() && sources[0].cells.size() == columns.size()) return {sources[0]};
    if (columns.size() == 1) return {number_source(columns[0])};
    using enum TimePart;
    constexpr TimePart order[]{year, month, day, hour, minute, second};
    if (columns.size() > std::size(order))
      fail(ErrorCode::bad_file, "a time has at most {} columns", std::size(order));
    TimeColumns found;
    for (const std::string& name : options_.time_columns)
      found.source.cells.push_back({heading_.find(name), order[found.source.cells.size()]});
    return found;
  }

 private:
  [[nodiscard]] Times sampled(const TimeSource& source) const {
    TimeReader reader(source, mark_);
    for (const Row& row : rows_.sample) reader.add(row);
    return std::move(reader).finish().times;
  }
  [[nodiscard]] Times sampled(std::size_t column) const {
    return sampled(TimeSource{{{column, TimePart::number}}});
  }

  /// "t" may be a temperature and "s" a distance, so short names count only above numbers that rise.
  [[nodiscard]] bool is_named_time(std::size_t column) const {
    const Column& label = heading_[column];
    const bool is_spoken = speaks_of_time(label.name);
    if (is_spoken && words_of(label.name)[0].size() > 1)
      return is_number(rows_.sample[(rows_.sample.size() - 1) / 2][column]);
    const bool has_unit =
        label.unit.empty() ? unit_in_name(label.name, false).has_value() : time_unit(label.unit).has_value();
    if (!is_spoken && !has_unit && !is_among(label.name, "date epoch unix utc ts")) return false;
    const Times times = sampled(column);
    const std::vector<double>& offsets = times.offsets;
    const bool is_monotonic =
        std::is_sorted(offsets.begin(), offsets.end()) || std::is_sorted(offsets.rbegin(), offsets.rend());
    return shares_of_steps(offsets).second >= fitting_share ||
           (is_monotonic && offsets.size() >= fewest_even_rows && offsets.back() != offsets[0] &&
            (column == 0 || looks_like_axis(times)));
  }

  [[nodiscard]] std::optional<AxisUnit> stated_unit(std::size_t column) const {
    const Column& label = heading_[column];
    if (options_.time_unit) return axis_unit(*options_.time_unit);
    if (!label.unit.empty() && !is_among(label.unit, "utc gmt unix epoch local"))
      return axis_unit(label.unit);
    return unit_in_name(label.name, !speaks_of_time(label.name));
  }

  [[nodiscard]] TimeSource number_source(std::size_t column) const {
    TimeSource source{{{column, TimePart::number}}};
    const Times times = sampled(column);
    const double first = times.origin + times.offsets[0];
    const double step = usual_step(times.offsets);
    const bool counts =
        step == 1 && std::ranges::all_of(times.offsets, [](double time) { return time == std::floor(time); });
    const bool is_spoken = speaks_of_time(heading_[column].name);
    const bool is_date = is_among(heading_[column].name, "date datetime");
    if (const std::optional<AxisUnit> unit = stated_unit(column)) {
      // Above 0, 1, 2, an unknown word is another name for the row numbers that the heading's step is for.
      const bool is_known = options_.time_unit || time_unit(unit->name) || length_unit(unit->name);
      source.unit = counts && settings_.step && !is_known ? AxisUnit() : *unit;
      return source;
    }
    const auto assume = [&](std::string_view unit, std::string_view words) {
      source.unit = axis_unit(unit);
      source.is_certain = false;
      source.remark = fmt::format("has no unit, and is taken for {}; {}", words, overriding);
      return source;
    };
    if (settings_.step && step > 0) {
      // The heading's step tells the unit: it is the column's own, or a thousand times that.
      const AxisUnit unit = settings_.unit.value_or(AxisUnit{"s"});
      for (const double scale : {1.0, 1e-3, 1e-6, 1e-9}) {
        if (std::abs(step * scale / *settings_.step - 1) > 0.5 || (counts && !is_spoken)) continue;
        source.unit = {unit.name, unit.scale * scale};
        return source;
      }
    }
    for (const char* unit : {"seconds", "milliseconds", "microseconds", "nanoseconds"}) {
      if (epoch_unit(first) && epoch_unit(first)->scale == axis_unit(unit).scale)
        return assume(unit, fmt::format("{} since 1970", unit));
    }
    if (is_date && first >= earliest_serial_day && first <= latest_serial_day)
      return assume("d", "a spreadsheet's days");
    const double in_year = 1 / step;
    const bool divides_year = std::abs(in_year - 12) < 0.5 || in_year == 4 || (step == 1 && !is_spoken);
    if (first >= 1600 && first <= 2100 && (divides_year || is_date)) return assume("year", "years");
    if (counts && (!is_spoken || settings_.step)) {
      source.unit = {};
      return source;
    }
    if (settings_.unit) {
      source.unit = *settings_.unit;
      return source;
    }
    const std::vector<std::string> words = words_of(heading_[column].name);
    if (!is_spoken && !words.empty() &&
        is_among(words[0], "position pos distance depth height length angle wavelength age"))
      return assume("unit", "a plain number, with frequencies in cycles for each 1 of it");
    if ((step >= longest_bare_step && std::fmod(step, 60) != 0) || first > latest_bare_time) {
      if (options_.uneven_times == UnevenTimes::interpolated) {
        fail(ErrorCode::bad_file,
             "{} has no unit, and its steps of {:.6g} are hardly seconds; give --time-unit",
             heading_.describe(column), step);
      }
      return assume("tick", "the ticks of an unknown clock");
    }
    assume("s", "seconds");
    if (is_spoken && step < 1) source.remark.clear();
    return source;
  }

  /// The first column that holds anything, unless data stands before it.
  std::optional<TimeColumns> guess(const std::vector<std::size_t>& free) {
    const std::size_t first = free[0];
    if (std::ranges::any_of(options_.columns,
                            [&](const std::string& name) { return heading_.find(name) < first; }))
      return std::nullopt;
    const Times times = sampled(first);
    const bool is_index =
        heading_.has_names() && heading_[first].name.empty() && usual_step(times.offsets) == 1;
    const std::size_t fewest = settings_.step ? 2 : fewest_even_rows;
    if (is_index || rows_.sample.size() < fewest) return std::nullopt;
    // A scan may run either way.
    const bool is_length = length_unit(stated_unit(first).value_or(AxisUnit()).name).has_value();
    if (is_length && even_step({{times.offsets.rbegin(), times.offsets.rend()}, 0, times.digits}))
      return TimeColumns{number_source(first)};
    if (!looks_like_axis(times)) return std::nullopt;
    // Any column of a grid may rise, as on a slope, but seldom evenly.
    const bool is_grid = free.size() > most_channels ||
                         (free.size() > 1 && shares_of_steps(sampled(free[1]).offsets).first == 1);
    if (is_grid && shares_of_steps(times.offsets).second < fitting_share && !even_step(times))
      return std::nullopt;
    TimeColumns found{.source = number_source(first), .is_guess = true};
    std::string& remark = found.source.remark;
    if (!remark.empty()) remark.replace(0, remark.find(','), even_step(times) ? "rises evenly" : "rises");
    // Some simulators write the time again before each channel.
    for (const std::size_t column : free) {
      if (column > first + 1 && has_same_cells(first, column)) found.repeats.push_back(column);
    }
    return found;
  }

  [[nodiscard]] bool has_same_cells(std::size_t a, std::size_t b) const {
    return std::ranges::all_of(rows_.sample, [&](const Row& row) { return row[a] == row[b]; });
  }

  /// A column such as "response time" does not rise, and is data.
  void add_repeat(const TimeSource& other, TimeColumns& found) const {
    const std::size_t column = other.cells[0].column;
    const std::size_t chosen = found.source.cells[0].column;
    const Times times = sampled(other);
    if (other.is_number() && !looks_like_axis(times)) return;
    if (other.is_number() && options_.columns.empty() &&
        heading_[column].label() == heading_[chosen].label() && !has_same_cells(column, chosen)) {
      fail(ErrorCode::bad_file,
           "{} and {} hold different times; choose one with --time-column, and its data with --column",
           heading_.describe(chosen), heading_.describe(column));
    }
    for (const TimeCell& cell : other.cells) found.repeats.push_back(cell.column);
  }

  const Rows& rows_;
  const Heading& heading_;
  const Settings& settings_;
  DecimalMark mark_;
  const TableOptions& options_;
};

}  // namespace

std::string TimeColumns::describe(const Heading& heading) const {
  if (source.cells.size() == 1) return heading.describe(source.cells[0].column);
  std::vector<std::string> numbers;
  for (const TimeCell& cell : source.cells) numbers.push_back(std::to_string(cell.column + 1));
  return "columns " + join_texts(numbers, ", ");
}

std::optional<TimeColumns> find_time(const Rows& rows, const Heading& heading, const Settings& settings,
                                     const std::vector<std::size_t>& free, DecimalMark mark,
                                     const TableOptions& options) {
  std::vector<std::size_t> searched = free;
  if (searched.size() > 2 * searched_columns)
    searched.erase(searched.begin() + searched_columns, searched.end() - searched_columns);
  TimeSearch search(rows, heading, settings, mark, options);
  if (options.time_columns.empty()) return search.find(searched);

  std::vector<std::size_t> named;
  for (const std::string& name : options.time_columns) named.push_back(heading.find(name));
  std::ranges::sort(named);
  return search.take(named);
}

bool looks_like_axis(const Times& times) {
  const auto [rising, fitting] = shares_of_steps(times.offsets);
  const auto is_finite = [](double time) { return std::isfinite(time); };
  return fitting >= fitting_share || (rising == 1 && times.offsets.size() >= fewest_rising_rows) ||
         (times.offsets.size() >= fewest_rising_rows && std::ranges::all_of(times.offsets, is_finite) &&
          even_step(times));
}

}  // namespace argand::io
