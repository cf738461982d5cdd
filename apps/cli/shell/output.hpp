// A subcommand's output file: its options, and the notes on what writing did to the numbers.
#pragma once

#include "cli/shell/command.hpp"
#include "io/output.hpp"

namespace argand::cli {

inline constexpr Required<Text> output_option{{"-o,--output", "OUT", ""}};
/// For a subcommand that can do without a file.
inline constexpr Option<Text> optional_output_option{output_option};

inline constexpr Option<WholeNumber> bit_depth_option{{"--bit-depth", "N", ""}, {.lowest = 1}};

inline constexpr Flag rescale_option{"--rescale",
                                     "Stretch the result to fill the range of a picture or a sound"};

/// The option, whose help starts with `what` and lists the depths of the formats of these kinds.
Parameter bit_depth_parameter(std::string_view what, std::initializer_list<io::FileKind> kinds);
/// The same for `data_formats`.
Parameter bit_depth_parameter();

/// For a sound made from an array, which has no rate of its own.
inline constexpr int default_rate = 48000;

/// For a result that may be a picture, a sound, a table or an array.
io::Formats data_formats();

/// For a plot: the usual picture, the drawings, the other pictures, and then the formats of `more` kinds.
io::Formats plot_formats(std::initializer_list<io::FileKind> more = {});

/// ".png or .jpg": the extensions of the formats of these kinds.
std::string endings_of(std::initializer_list<io::FileKind> kinds);

io::Output open_output(const Arguments& arguments, const io::Formats& allowed);

/// The input's rate, or for a sound made from an array a common one.
double written_rate(const io::Output& output, double input_rate);

/// After writing: notes a rate that is not the input's, and counts clipped samples, with a `remedy` for them.
void note_writing(const Arguments& arguments, const io::Output& output, double input_rate,
                  std::string_view remedy = "");

}  // namespace argand::cli
