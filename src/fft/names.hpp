// The names that people use for a transform's options.
#pragma once

#include "argand/fused.hpp"
#include "base/named.hpp"
#include "device/element.hpp"

namespace argand::fft {

inline constexpr Named<Kind> kind_names[]{
    {"complex", Kind::complex}, {"real", Kind::real}, {"dct1", Kind::dct1}, {"dct2", Kind::dct2},
    {"dct3", Kind::dct3},       {"dct4", Kind::dct4}, {"dst1", Kind::dst1}, {"dst2", Kind::dst2},
    {"dst3", Kind::dst3},       {"dst4", Kind::dst4}};

inline constexpr Named<Norm> norm_names[]{
    {"backward", Norm::backward}, {"ortho", Norm::ortho}, {"forward", Norm::forward}};

inline constexpr Named<Measure> measure_names[]{{"value", Measure::value},
                                                {"power", Measure::power},
                                                {"magnitude", Measure::magnitude},
                                                {"decibels", Measure::decibels}};

inline constexpr Named<Mode> mode_names[]{
    {"full", Mode::full}, {"same", Mode::same}, {"valid", Mode::valid}, {"circular", Mode::circular}};

/// Only the first two can be stored.
inline constexpr Named<device::ElementType> narrow_number_names[]{{"f16", device::ElementType::f16},
                                                                  {"bf16", device::ElementType::bf16},
                                                                  {"int16", device::ElementType::i16},
                                                                  {"uint8", device::ElementType::u8}};

}  // namespace argand::fft
