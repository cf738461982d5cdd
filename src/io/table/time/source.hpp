// The cells that tell where each row of a table lies on its axis.
#pragma once

#include "io/axis/times.hpp"
#include "io/axis/units.hpp"
#include "io/table/rows.hpp"
#include "io/table/time/timestamp.hpp"

namespace argand::io {

/// From `year` on, they run from the largest to the smallest.
enum class TimePart {
  number,  ///< The whole time, in the source's unit.
  text,    ///< A piece of a date or of a time of day: "2024-03-01", "Mar", "10:00".
  digits,  ///< 20240301, or 202403011000.
  year,
  quarter,
  month,
  day_of_year,
  day,
  hour,
  minute,
  second,
  millisecond,
  microsecond,
  nanosecond,
};

struct TimeCell {
  std::size_t column;
  TimePart part;
};

struct TimeSource {
  [[nodiscard]] bool is_number() const { return cells.size() == 1 && cells[0].part == TimePart::number; }
  /// The cells of a row, with a space between each two.
  [[nodiscard]] std::string text_in(const Row& row) const;

  std::vector<TimeCell> cells;
  /// Of a number.
  AxisUnit unit{"s"};
  /// Whether the file tells that unit.
  bool is_certain = true;
  /// What had to be assumed, to go on after the column's name.
  std::string remark{};
};

/// Makes times of rows; NaN for one that has none.
class TimeReader {
 public:
  TimeReader(const TimeSource& source, DecimalMark mark) : source_(source), mark_(mark) {}

  void add(const Row& row);

  struct Result {
    Times times;
    AxisUnit unit;
    /// Whether the dates give other steps with their day first than with their month first.
    bool is_ambiguous = false;
  };
  Result finish() &&;

 private:
  /// Seconds from the first row. Times of day alone go on past midnight.
  struct Timeline {
    void add(const std::optional<Timestamp>& stamp);

    std::vector<double> times;
    std::optional<Timestamp> start;
    double midnights = 0;
  };

  void add_number(std::string_view cell);
  TimestampReadings read_calendar(const Row& row);

  const TimeSource& source_;
  DecimalMark mark_;
  Times times_;
  TimestampParser parser_;
  Timeline by_day_;
  Timeline by_month_;
};

}  // namespace argand::io
