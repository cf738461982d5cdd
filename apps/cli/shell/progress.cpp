// The progress bar: one line of standard error that is drawn over.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <utility>

#include "base/os/process.hpp"
#include "cli/shell/console.hpp"

namespace argand::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Seconds redraw_interval{0.1};
/// An earlier guess at the time left would mostly measure the start-up.
constexpr Seconds first_estimate{0.5};
constexpr int bar_width = 30;

struct Bar {
  std::string task;
  double first_share = 0;
  double share = 0;
  Clock::time_point started;
  Clock::time_point drawn;
};

std::optional<Bar> shown_bar;

std::string time_left(const Bar& bar, Clock::time_point now) {
  const Seconds spent = now - bar.started;
  if (spent < first_estimate || bar.share <= bar.first_share) return "";
  const double estimate = spent.count() * (1 - bar.share) / (bar.share - bar.first_share);
  const Index seconds = std::llround(std::ceil(std::min(estimate, 1e9)));
  if (seconds < 100) return fmt::format(", {} s left", seconds);
  if (seconds < 3600) return fmt::format(", {} min {} s left", seconds / 60, seconds % 60);
  return fmt::format(", {} h {} min left", seconds / 3600, seconds / 60 % 60);
}

}  // namespace

void show_progress(const Arguments& arguments, std::string_view task, double share) {
  static const bool is_terminal = os::standard_error_is_terminal();
  if (!is_terminal || arguments[quiet_option]) return;
  if (share >= 1) return wipe_progress();
  const Clock::time_point now = Clock::now();
  if (!shown_bar || shown_bar->task != task || share < shown_bar->share)
    shown_bar = Bar{std::string(task), share, share, now, {}};
  shown_bar->share = share;
  if (now - shown_bar->drawn < redraw_interval) return;
  shown_bar->drawn = now;
  const std::string done(static_cast<std::size_t>(share * bar_width), '#');
  const std::string line = fmt::format("\r{} [{:<{}}] {:.0f}%{}\x1b[K", task, done, bar_width,
                                       std::floor(100 * share), time_left(*shown_bar, now));
  std::fputs(line.c_str(), stderr);
}

void wipe_progress() {
  if (std::exchange(shown_bar, std::nullopt)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace argand::cli
