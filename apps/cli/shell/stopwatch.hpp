#pragma once

#include <chrono>
#include <utility>

namespace argand::cli {

class Stopwatch {
 public:
  /// The seconds since it was made or last asked.
  double lap() {
    const auto previous = std::exchange(start_, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(start_ - previous).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace argand::cli
