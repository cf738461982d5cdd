#pragma once

#include <string>

namespace argand {

/// The processor's model as the operating system names it, or "CPU".
std::string processor_name();

/// False if the operating system offers no GPU, which is far quicker to learn from it than from a driver.
bool may_have_gpu();

}  // namespace argand
