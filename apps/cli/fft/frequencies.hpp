#pragma once

#include "cli/fft/transform.hpp"
#include "cli/shell/command.hpp"

namespace argand::cli {

inline constexpr Flag frequency_column_option{"--frequencies",
                                              "Of a series: start each row of the result with its frequency"};

/// It is wrong usage unless the request is a forward Fourier transform of a series, along time.
void check_has_frequencies(const Request& request);

/// A table of each bin's frequency, and the real and imaginary parts of each channel.
io::Dataset with_frequencies(const Request& request, const io::Dataset& spectrum, const io::Meaning& input);

}  // namespace argand::cli
