// A codec judged on every bit pattern.
#pragma once

#include <functional>

#include "verify/codecs.hpp"

namespace argand::verify {

/// Gives `judge` every number below 2^bits, from that many threads at once. `bits` is from 20 to 32.
/// `progress` is told how far it has come, from 0 to 1.
Verdict sweep(int bits, const std::function<Verdict(const Words&)>& judge, int threads,
              const std::function<void(double)>& progress);

}  // namespace argand::verify
