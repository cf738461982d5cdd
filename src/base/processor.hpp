#pragma once

#include <string>

namespace argand {

/// The processor's model as the operating system names it, or "CPU".
std::string processor_name();

}  // namespace argand
