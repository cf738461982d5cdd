#include "base/os/numbers.hpp"

namespace argand::os {

std::from_chars_result from_chars(const char* first, const char* last, double& value) {
  return std::from_chars(first, last, value);
}

}  // namespace argand::os
