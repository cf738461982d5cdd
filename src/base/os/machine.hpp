// What the operating system tells of the hardware.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace argand::os {

/// The processor's model, or "CPU".
std::string processor_name();

/// How many processors this process may run on; 0 if the system does not tell.
int allowed_processors();

std::int64_t memory_bytes();

/// Of the data caches of the levels 1 to 3; 0 where the system does not tell.
std::array<std::int64_t, 3> cache_bytes();

/// False if the system offers no GPU, which is far quicker to learn from it than from a driver.
bool may_have_gpu();

}  // namespace argand::os
