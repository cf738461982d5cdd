// The words by which files name the axis of a series, and its unit.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace argand::io {

/// All times of up to a day count in seconds. Months, years and lengths count in their own units.
struct AxisUnit {
  /// "s", "year", "mm"; empty for a count of samples.
  std::string name;
  /// So many of those make the unit that the file has.
  double scale = 1;
};

/// Of "ms", "Hours" or "years"; nothing for a word that is no unit of time.
std::optional<AxisUnit> time_unit(std::string_view word);

/// The same for "mm" or "microns".
std::optional<AxisUnit> length_unit(std::string_view word);

/// One of those, or else the word as it is. An empty one counts samples.
AxisUnit axis_unit(std::string_view word);

/// The unit in which a bare count from 1970 falls between 1995 and 2100, if there is one.
std::optional<AxisUnit> epoch_unit(double count);

/// The hertz in "kHz" or "MSa/s".
std::optional<double> hertz_in(std::string_view unit);

/// In lower case: "TimeUS" and "time_us" both give "time" and "us".
std::vector<std::string> words_of(std::string_view name);

/// Whether `word`, in either case, is in a list that has a space between each two.
bool is_among(std::string_view word, std::string_view words);

/// "Time", "t", "elapsed_ms".
bool speaks_of_time(std::string_view name);

/// What a heading's setting, or a scalar beside an array, says of a series.
enum class AxisKey { step, rate, start, axis_unit, value_unit };

/// Of "Sample Interval", "Delta_X" or "fs", however its words are joined.
std::optional<AxisKey> axis_key(std::string_view name);

}  // namespace argand::io
