#include "fft/cpu/plan/profile.hpp"

namespace argand::fft::cpu {

// The first two tables are timings of a Zen 3 core with AVX2. The third is the first without the cost of the
// spills that 32 registers avoid, which is an estimate.
// clang-format off
constexpr Profile general_profile{
    .caches = {.first_level_bytes = 32 << 10, .second_level_bytes = 512 << 10, .last_level_bytes = 4 << 20,
               .stream_bytes = 16 << 20, .aliasing_bytes = 2048},
    //                      radix  0  1  2    3    4    5    6    7    8    9    10   11   12   13   14   15   16
    .interleaved = {.opening     = {0, 1, 1.4, 1.4, 1.3, 1.7, 1.4, 2.0, 1.7, 2.4, 2.2, 3.2, 2.0, 4.1, 3.4, 3.0, 3.2},
                    .twiddled    = {0, 1, 1.8, 2.2, 2.3, 2.8, 2.8, 3.4, 3.2, 3.7, 3.7, 4.2, 3.9, 5.3, 4.7, 4.3, 4.5},
                    .transposing = {0, 0, 3.0, 3.6, 3.5, 4.6, 3.9, 5.0, 4.2, 6.0, 4.6, 6.5, 4.6, 7.8, 5.1, 5.2, 5.7},
                    .loop_base = 3.5, .loop_slope = 0.36, .joining = 0},
    .split       = {.opening     = {0, 1, 1.1, 1.2, 1.1, 2.1, 1.3, 2.7, 1.6, 3.3, 2.7, 4.4, 2.0, 5.1, 3.4, 3.1, 2.8},
                    .twiddled    = {0, 1, 1.4, 1.7, 1.6, 2.3, 2.2, 3.1, 2.3, 4.2, 3.2, 5.3, 2.7, 6.1, 4.3, 3.7, 3.5},
                    .transposing = {0, 0, 0,   0,   3.3, 5.0, 4.2, 5.2, 4.2, 7.5, 5.7, 7.7, 4.7, 7.9, 5.8, 5.5, 5.3},
                    .loop_base = 3.5, .loop_slope = 0.3, .joining = 0.5},
    .roomy       = {.opening     = {0, 1, 1.4, 1.4, 1.3, 1.7, 1.4, 2.0, 1.7, 2.4, 2.1, 2.9, 1.9, 3.4, 2.5, 2.4, 2.2},
                    .twiddled    = {0, 1, 1.8, 2.2, 2.3, 2.8, 2.7, 3.3, 3.1, 3.7, 3.5, 4.2, 3.4, 4.7, 3.9, 3.9, 3.7},
                    .transposing = {0, 0, 3.0, 3.6, 3.5, 4.6, 3.9, 4.8, 4.2, 6.0, 4.8, 6.2, 4.6, 6.5, 5.1, 5.0, 4.8},
                    .loop_base = 3.5, .loop_slope = 0.36, .joining = 0},
    .gathering = 0.6,
    .twiddled_transpose = 4.5,
    .call = 30};
// clang-format on

}  // namespace argand::fft::cpu
