// What the subcommands share that make one signal from another.
#pragma once

#include "cli/shell/device.hpp"
#include "cli/shell/output.hpp"
#include "cli/signal/streams.hpp"
#include "signal/blocks.hpp"
#include "signal/imaging/picture.hpp"

namespace argand::cli {

inline constexpr Defaulted<BoundedNumber> offset_option{
    {"--offset", "V", "Add this to the result: 0.5 shows a picture's negative values"},
    0,
    {.rule = "takes a finite number"}};

inline constexpr Named<signal::Edge> edge_names[]{{"zero", signal::Edge::zero},
                                                  {"wrap", signal::Edge::wrap},
                                                  {"reflect", signal::Edge::reflect},
                                                  {"nearest", signal::Edge::nearest}};
inline constexpr Option<Choice<signal::Edge>> edge_option{{"--edge", "E", "What lies outside: {choices}"},
                                                          {edge_names}};
constexpr Defaulted<Choice<signal::Edge>> edge_defaulting_to(signal::Edge edge) {
  return {edge_option, edge, {edge_names}};
}

/// The input, a subcommand's `own` parameters, and then the others that all have.
Parameters filtering_parameters(const Parameters& own);
/// The same for one that takes no pictures, and writes these formats.
Parameters series_writing_parameters(const Parameters& own);
io::Formats series_formats();

/// A block of real numbers, or of pairs of parts, as rows of a result of that `shape`.
template <class Real>
io::Dataset rows_from(const View<const Real>& block, const Shape& shape, bool is_complex,
                      const io::Meaning& meaning) {
  io::Dataset rows(signal::with_rows(shape, block.shape()[0]), io::number_of<Real>, is_complex);
  std::copy_n(block.data(), element_count(block.shape()), rows.span<Real>().begin());
  static_cast<io::Meaning&>(rows) = meaning;
  return rows;
}

/// How the pixels of an input that has `channels` are to be treated; nothing if they are plain numbers.
std::optional<signal::PixelFormat> pixel_format(const Arguments& arguments, const io::Dataset& input,
                                                Index channels);

/// Undoes `to_light` if there is a format, and adds `--offset` to all but alpha.
void finish_samples(const Arguments& arguments, const std::optional<signal::PixelFormat>& format,
                    io::Dataset& samples);

/// What a result inherits from the input: its axis, its kind of samples and its columns.
io::Meaning result_meaning(const io::Dataset& input, const io::Output& output);

/// Prints the summary of a written result, which is `what`, after adding the shared fields to `json`.
void report_filtering(const Arguments& arguments, const Device& device, const io::Output& output,
                      const Shape& shape, const Axes& axes, double seconds, std::string_view what, Json json);

}  // namespace argand::cli
