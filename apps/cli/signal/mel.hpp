#pragma once

#include "cli/signal/series.hpp"
#include "io/output.hpp"

namespace argand::cli {

inline constexpr Option<WholeNumber> mel_option{
    {"--mel", "BANDS", "A mel spectrogram as librosa's, with segments of 2048 that share three quarters"},
    {.lowest = 2}};
inline constexpr Flag htk_option{"--htk", "With the mels of HTK, in place of Slaney's"};

/// `argand spectrogram --mel`.
void run_mel_spectrogram(const Arguments& arguments, io::Input& input, io::Output& output,
                         std::optional<double> decibels);

}  // namespace argand::cli
