// What `convolve` and `filter` share.
#pragma once

#include "cli/shell/device.hpp"
#include "cli/shell/output.hpp"
#include "cli/signal/streams.hpp"
#include "signal/picture.hpp"

namespace argand::cli {

inline constexpr Defaulted<BoundedNumber> offset_option{
    {"--offset", "V", "Add this to the result: 0.5 shows a picture's negative values"},
    0,
    {.rule = "takes a finite number"}};

/// The input, a subcommand's `own` parameters, and then the others that both have.
Parameters filtering_parameters(const Parameters& own);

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
