#include "report.hpp"

#include <fmt/core.h>

#include <cstdio>

namespace argand::bench {

Report::Report(const Settings& settings) : tabs_(settings.tabs) {}

void Report::add(const Row& row) {
  const bool is_right = row.error <= row.bound;
  is_sound_ = is_sound_ && is_right;
  print(row.job, row.contender, is_right ? "ok" : "FAILED",
        fmt::format("{:9.3f} ms, error {:.1e}{}{}", 1000 * row.seconds, row.error,
                    row.comparison.empty() ? "" : ", ", row.comparison));
}

void Report::skip(const std::string& job, const std::string& contender, const std::string& reason) const {
  print(job, contender, "skipped", reason);
}

void Report::fail(const std::string& job, const std::string& contender, const std::string& reason) {
  is_sound_ = false;
  print(job, contender, "FAILED", reason);
}

void Report::print(const std::string& job, const std::string& contender, const char* state,
                   const std::string& text) const {
  fmt::print(fmt::runtime(tabs_ ? "{}\t{}\t{}\t{}\n" : "{:<36}{:<12}{:<9}{}\n"), job, contender, state, text);
  std::fflush(stdout);
}

std::string compared(double ratio, const char* peer, double target) {
  const std::string text = fmt::format("{:.2f}x {}", ratio, peer);
  return target == 0 ? text : fmt::format("{} ({} {}x)", text, ratio >= target ? "meets" : "MISSES", target);
}

}  // namespace argand::bench
