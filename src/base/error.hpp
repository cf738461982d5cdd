#pragma once

#include <fmt/core.h>

#include <utility>

#include "argand/error.hpp"

namespace argand {

/// Throws an `Error` with a formatted message.
template <class... Arguments>
[[noreturn, gnu::cold, gnu::noinline]] void fail(ErrorCode code, fmt::format_string<Arguments...> format,
                                                 Arguments&&... arguments) {
  throw Error(code, fmt::format(format, std::forward<Arguments>(arguments)...));
}

}  // namespace argand
