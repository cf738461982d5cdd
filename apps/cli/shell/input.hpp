// A subcommand's input, and the options that say how to read it.
#pragma once

#include "cli/shell/command.hpp"
#include "io/input.hpp"

namespace argand::cli {

inline constexpr Required<Text> input_option{{"IN", "", ""}};
/// `input_option`, for files of these kinds.
Parameter input_parameter(std::string_view what);

inline constexpr Option<BoundedNumber> rate_option{
    {"--rate", "HZ", "Frames a second, in place of the input's own"},
    {.lowest = std::numeric_limits<double>::min(), .rule = "takes a number above 0"}};

/// The options for tables and for bare samples.
Parameters reading_parameters();
/// The same, and those for the axis and the channels of a series.
Parameters series_reading_parameters();

io::ReadOptions reading_options(const Arguments& arguments, io::TimeColumn time_column);

/// Opens IN, and notes how it was understood. Missing data is refused, unless the options allow gaps.
io::Input open_input(const Arguments& arguments, const io::ReadOptions& options);
/// The same for another file.
io::Input open_input(const Arguments& arguments, const io::ReadOptions& options, const std::string& path);

/// Whether both are known, and differ by more than a time column's rounding.
bool rates_differ(double first, double second);

/// Throws `Error` if the file has its no-data marker among its values.
void refuse_no_data(const io::Input& input);

/// Throws `Error`, with the place, if floats or doubles from index `first` of a file hold NaN or infinity.
void require_finite(const io::Dataset& values, std::string_view file, Index first = 0);

}  // namespace argand::cli
