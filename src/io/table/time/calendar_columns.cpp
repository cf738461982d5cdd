#include "io/table/time/calendar_columns.hpp"

#include <algorithm>
#include <cmath>

namespace argand::io {
namespace {

/// Spaces split "Fri 1 Mar 2024 9:30 PM" into so many cells.
constexpr std::size_t longest_stamp = 6;

constexpr std::pair<std::string_view, TimePart> part_names[]{
    {"year yr yy yyyy jahr", TimePart::year},
    {"quarter qtr", TimePart::quarter},
    {"month mo mon mnth monat", TimePart::month},
    {"doy yday dayofyear jday", TimePart::day_of_year},
    {"day dy dd tag", TimePart::day},
    {"hour hours hr hh stunde", TimePart::hour},
    {"minute minutes min mn mi", TimePart::minute},
    {"second seconds sec secs ss", TimePart::second},
    {"millisecond milliseconds ms msec", TimePart::millisecond},
    {"microsecond microseconds usec usecs", TimePart::microsecond},
    {"nanosecond nanoseconds nsec nsecs nanosec", TimePart::nanosecond}};

/// Whether a part may come next after a larger one.
bool follows(TimePart part, TimePart larger) {
  using enum TimePart;
  if (larger == year) return part == quarter || part == month || part == day_of_year || part == day;
  if (larger == month || larger == day_of_year) return part == (larger == month ? day : hour);
  if (larger == second) return part > second;
  return larger != quarter && static_cast<int>(part) == static_cast<int>(larger) + 1;
}

class CalendarSearch {
 public:
  CalendarSearch(const Rows& rows, const Heading& heading, const std::vector<std::size_t>& free,
                 DecimalMark mark)
      : rows_(rows),
        heading_(heading),
        free_(free),
        mark_(mark),
        typical_(rows.sample[(rows.sample.size() - 1) / 2]) {}

  std::vector<TimeSource> find(bool may_guess) {
    std::vector<Piece> pieces = find_stamps();
    const std::vector<TimeCell> parts = named_parts(pieces);
    if (std::optional<Piece> chain = chain_of(parts)) pieces.insert(pieces.begin(), std::move(*chain));
    if (pieces.empty() && may_guess && !heading_.has_names()) return unnamed_parts();

    // A date, and then the time of day or its parts.
    const auto date = std::ranges::find_if(pieces, [](const Piece& piece) { return piece.has_date; });
    if (date != pieces.end()) std::rotate(pieces.begin(), date, date + 1);
    if (!pieces.empty() && pieces[0].last == TimePart::day) {
      const auto clock =
          std::ranges::find_if(pieces, [](const Piece& piece) { return piece.starts_with_hour; });
      if (clock != pieces.end()) {
        pieces[0].cells.insert(pieces[0].cells.end(), clock->cells.begin(), clock->cells.end());
        pieces[0].last = clock->last;
        pieces.erase(clock);
      }
    }
    if (!pieces.empty()) extend(pieces[0], parts);
    std::vector<TimeSource> sources;
    for (Piece& piece : pieces) sources.push_back({std::move(piece.cells)});
    return sources;
  }

 private:
  struct Piece {
    std::vector<TimeCell> cells;
    TimePart last;
    bool has_date;
    bool starts_with_hour;
  };

  [[nodiscard]] bool is_free(std::size_t column) const { return std::ranges::binary_search(free_, column); }

  [[nodiscard]] std::vector<double> times_of(const std::vector<TimeCell>& cells) const {
    const TimeSource source{cells};
    TimeReader reader(source, mark_);
    for (const Row& row : rows_.sample) reader.add(row);
    return std::move(reader).finish().times.offsets;
  }

  [[nodiscard]] bool are_valid(const std::vector<TimeCell>& cells) const {
    const std::vector<double> times = times_of(cells);
    // A faulty row is refused later, with its line.
    return 10 * std::ranges::count_if(times, [](double time) { return std::isfinite(time); }) >=
           9 * std::ssize(times);
  }

  /// The longest run of cells from this one that is a date or a time of day.
  [[nodiscard]] std::optional<Piece> stamp_at(std::size_t first) const {
    std::optional<Piece> longest;
    TimeSource run;
    for (std::size_t column = first; column < first + longest_stamp && is_free(column); ++column) {
      run.cells.push_back({column, TimePart::text});
      const std::optional<Timestamp> stamp = TimestampParser().parse(run.text_in(typical_)).either();
      // "10:00" and "-5" are no time with a zone, and "Mar" in a column of its own is a part with a name.
      if (!stamp ||
          (longest && is_number(typical_[column]) &&
           (longest->last != TimePart::day || !longest->has_date)) ||
          (stamp->is_month && column > first && !heading_[column].name.empty()))
        continue;
      longest = {run.cells, stamp->seconds ? TimePart::second : TimePart::day, stamp->day.has_value(),
                 !stamp->day};
    }
    return longest;
  }

  /// Ten digits may as well be the seconds since 1970, and six a count.
  [[nodiscard]] std::optional<Piece> digits_at(std::size_t column) const {
    const std::string_view cell = typical_[column];
    const std::vector<std::string> words = words_of(heading_[column].name);
    const bool is_named =
        !words.empty() && (is_among(words.back(), "date datum day month") || words[0].starts_with("yyyymm"));
    const bool may_be =
        cell.size() != 6 && cell.size() != 10 && (column == 0 || speaks_of_time(heading_[column].name));
    if (!(is_named || may_be) || !is_among(cell.substr(0, 2), "17 18 19 20") ||
        !heading_[column].unit.empty())
      return std::nullopt;
    Piece piece{
        {{column, TimePart::digits}}, cell.size() == 8 ? TimePart::day : TimePart::nanosecond, true, false};
    return are_valid(piece.cells) ? std::optional(piece) : std::nullopt;
  }

  [[nodiscard]] std::vector<Piece> find_stamps() const {
    std::vector<Piece> pieces;
    for (const std::size_t column : free_) {
      if (!pieces.empty() && column <= pieces.back().cells.back().column) continue;
      if (is_number(typical_[column]) && is_number(typical_[column + 1]) && column > 0 &&
          !heading_.has_names())
        continue;
      std::optional<Piece> piece = stamp_at(column);
      if (!piece) piece = digits_at(column);
      if (piece) pieces.push_back(std::move(*piece));
    }
    return pieces;
  }

  /// "mm" is a month, or after an hour a minute.
  [[nodiscard]] std::vector<TimeCell> named_parts(const std::vector<Piece>& stamps) const {
    std::vector<TimeCell> parts;
    for (const std::size_t column : free_) {
      const std::vector<std::string> words = words_of(heading_[column].name);
      const auto has_it = [&](const Piece& piece) {
        return std::ranges::count(piece.cells, column, &TimeCell::column) > 0;
      };
      if (words.empty() || std::ranges::any_of(stamps, has_it)) continue;
      if (words.size() == 1 && words[0] == "mm") {
        const bool is_minute = !parts.empty() && parts.back().part == TimePart::hour;
        parts.push_back({column, is_minute ? TimePart::minute : TimePart::month});
      }
      // "stamp.sec" and "stamp.nanosec" are parts, but "time_sec" and "time_ms" each tell the whole.
      const bool may_be_part =
          words.size() == 1 || words[words.size() - 2] == "stamp" || is_among(words[0], "utc local date tv");
      for (const auto& [names, part] : part_names) {
        if (may_be_part && is_among(words.back(), names)) parts.push_back({column, part});
      }
    }
    std::ranges::stable_sort(parts, {}, &TimeCell::part);
    return parts;
  }

  /// A smaller part starts again with each larger one, and so stays below its limit.
  [[nodiscard]] bool stays_in_range(const TimeCell& cell) const {
    using enum TimePart;
    const double limit = cell.part == hour                            ? 24
                         : cell.part == minute || cell.part == second ? 61
                         : cell.part == millisecond                   ? 999
                         : cell.part == microsecond                   ? 1e6
                                                                      : 1e9;
    return std::ranges::all_of(rows_.sample, [&](const Row& row) {
      const double value = parse_cell(row[cell.column], mark_).value_or(0);
      return value >= 0 && value <= limit;
    });
  }

  [[nodiscard]] bool is_whole(const TimeCell& cell) const {
    return cell.part <= TimePart::digits || std::ranges::all_of(rows_.sample, [&](const Row& row) {
             const double value = parse_cell(row[cell.column], mark_).value_or(0);
             return value == std::floor(value);
           });
  }

  void extend(Piece& piece, const std::vector<TimeCell>& parts) const {
    for (TimeCell cell : parts) {
      if (!follows(cell.part, piece.last) || !is_whole(piece.cells.back()) || !stays_in_range(cell)) continue;
      if (piece.last == TimePart::year && cell.part == TimePart::day) cell.part = TimePart::day_of_year;
      piece.cells.push_back(cell);
      piece.last = cell.part;
    }
    if (piece.last == TimePart::day_of_year) piece.last = TimePart::day;
  }

  [[nodiscard]] std::optional<Piece> chain_of(std::vector<TimeCell> parts) const {
    if (std::ranges::count(parts, TimePart::month, &TimeCell::part) > 0)
      std::erase_if(parts, [](const TimeCell& cell) { return cell.part == TimePart::quarter; });
    for (const TimeCell& first : parts) {
      Piece piece{{first}, first.part, first.part < TimePart::hour, first.part == TimePart::hour};
      extend(piece, parts);
      if (piece.cells.size() > 1 && are_valid(piece.cells)) return piece;
    }
    return std::nullopt;
  }

  /// The fewest first columns that rise in every row, if the first of them holds years.
  [[nodiscard]] std::vector<TimeSource> unnamed_parts() const {
    using enum TimePart;
    const double first = parse_cell(typical_[0], mark_).value_or(0);
    if (!is_free(0) || first < 1700 || first > 2200) return {};
    TimeSource source;
    for (const TimePart part : {year, month, day, hour, minute, second}) {
      const TimeCell cell{source.cells.size(), part};
      source.cells.push_back(cell);
      if (!is_free(cell.column + 1) || !stays_in_range(cell) || !are_valid(source.cells)) break;
      const std::vector<double> times = times_of(source.cells);
      if (std::ranges::adjacent_find(times, std::greater_equal()) != times.end()) continue;
      if (part == year) break;
      source.remark = "look like the parts of a date, and are taken for the time";
      return {source};
    }
    return {};
  }

  const Rows& rows_;
  const Heading& heading_;
  const std::vector<std::size_t>& free_;
  DecimalMark mark_;
  /// The middle row is the least likely to be a stray title or a total.
  const Row& typical_;
};

}  // namespace

std::vector<TimeSource> find_calendar_columns(const Rows& rows, const Heading& heading,
                                              const std::vector<std::size_t>& free, DecimalMark mark,
                                              bool may_guess) {
  return CalendarSearch(rows, heading, free, mark).find(may_guess);
}

}  // namespace argand::io
