#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "argand/error.hpp"

namespace argand::test {

/// For EXPECT_TRUE: `action` throws an `Error` with this code, whose message contains `words`.
template <class Action>
testing::AssertionResult fails_with(ErrorCode code, std::string_view words, const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    if (error.code() == code && std::string_view(error.what()).find(words) != std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "it threw code " << static_cast<int>(error.code()) << ": " << error.what();
  }
  return testing::AssertionFailure() << "it threw nothing";
}

}  // namespace argand::test
