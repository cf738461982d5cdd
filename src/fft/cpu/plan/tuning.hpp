#pragma once

#include <cstdint>
#include <functional>

#include "fft/cpu/plan/profile.hpp"

namespace argand::fft::cpu {

/// Times the kernels of these Highway targets on this thread, for about `seconds`. What the targets lack
/// stays as it is in `start`. `progress` gets the share that is done.
Profile measure_profile(const Profile& start, std::int64_t targets, double seconds,
                        const std::function<void(double)>& progress);

}  // namespace argand::fft::cpu
