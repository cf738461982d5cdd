// For the folders of the systems: errors of the C library.
#pragma once

#include <cerrno>

#include "argand/error.hpp"
#include "base/text.hpp"

namespace argand::os {

[[noreturn]] inline void fail_with_errno() {
  throw Error(ErrorCode::io, reason_for({errno, std::generic_category()}));
}

/// Makes a system call, again if a signal interrupts it. Throws `Error` if it fails.
template <class Call>
auto checked(const Call& call) {
  for (;;) {
    if (const auto result = call(); result >= 0) return result;
    if (errno != EINTR) fail_with_errno();
  }
}

}  // namespace argand::os
