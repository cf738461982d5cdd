// A subcommand's input and output: their options, and their passage in blocks.
#pragma once

#include "argand/signal.hpp"
#include "cli/shell/common.hpp"
#include "io/input.hpp"

namespace argand::cli {

/// `options`, and those that say how to read IN.
std::vector<Option> with_reading_options(std::vector<Option> options);
Option rate_option(std::string_view help = "Frames a second, in place of the input's own");

io::ReadOptions reading_options(const Arguments& arguments, io::TimeColumn time_column);

/// Opens IN, and notes how it was understood. Missing data is refused, unless the options allow gaps.
io::Input open_input(const Arguments& arguments, const io::ReadOptions& options);

/// Throws `Error` if the file has its no-data marker among its values.
void refuse_no_data(const io::Input& input);

/// What the input is taken for: an array becomes what the output is.
io::Medium medium_of(const io::Dataset& input, const io::Output& output);

/// The axes that are not channels. Empty means all.
Axes natural_axes(io::Medium medium, const Shape& shape);

/// Throws `Error`, with the place, if floats or doubles from index `first` of a file hold NaN or infinity.
void require_finite(const io::Dataset& values, std::string_view file, Index first = 0);

/// Calls `action` with a value of the type to compute in.
template <class Action>
void with_sample_type(const Arguments& arguments, const io::Dataset& input, bool complex,
                      const Action& action) {
  if (computes_in_f64(arguments, input)) return complex ? action(std::complex<double>()) : action(double{});
  complex ? action(std::complex<float>()) : action(float{});
}

/// Gives the input's blocks as `Real` or its complex type, and shows the progress.
template <class Real>
io::Dataset read_block(const Arguments& arguments, io::Input& input, Index first, Index count, bool complex);

template <class T>
signal::Source<T> source_of(const Arguments& arguments, io::Input& input) {
  return {input.shape(), [&](Index first, const View<T>& block) {
            const io::Dataset rows =
                read_block<signal::RealOf<T>>(arguments, input, first, block.shape()[0], io::is_complex<T>);
            std::ranges::copy(rows.span<T>(), block.data());
          }};
}

/// A copy of a row-major block.
template <class T>
io::Dataset dataset_of(const View<const T>& block) {
  io::Dataset data = io::Dataset::of<T>(block.shape());
  std::copy_n(block.data(), element_count(block.shape()), data.span<T>().begin());
  return data;
}

/// For a result that may be a picture, a sound, a table or an array.
inline io::Formats data_formats() {
  using enum io::FileKind;
  return io::formats_of({array, table, picture, sound});
}
Option data_depth_option();

/// The input's rate, or for a sound made from an array a common one.
double written_rate(const io::Output& output, double input_rate);

/// After writing: notes a rate that is not the input's, and counts clipped samples, with a `remedy` for them.
void note_writing(const Arguments& arguments, const io::Output& output, double input_rate,
                  std::string_view remedy = "");

}  // namespace argand::cli
