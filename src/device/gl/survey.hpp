#pragma once

#include <memory>

#include "device/gl/context/profile.hpp"
#include "device/survey.hpp"

namespace argand::device::gl {

/// In a new context of that profile, which is one for draws. It asks no more than the tier `rgba8` does, and
/// makes no known-answer check. Throws `Error` if the driver does not start.
std::unique_ptr<Survey> start_survey(Profile profile);

}  // namespace argand::device::gl
