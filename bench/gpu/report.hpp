// What the GPU benchmarks share: their options and the table.
#pragma once

#include <string>
#include <vector>

#include "../common/checks.hpp"

namespace argand::bench {

struct Settings {
  /// A regular expression.
  std::string cases{};
  /// Empty means the benchmark's own choice.
  std::vector<std::string> devices{};
  /// The base-2 logarithm of the points in one call; 0 means the benchmark's own choice.
  Index log_points = 0;
  /// For each contender of each case.
  double seconds = 0.3;
  /// Tabs between the columns instead of spaces.
  bool tabs = false;
};

struct Row {
  std::string job;
  std::string contender;
  double seconds;
  /// Relative L2, against f64 on the CPU, and the most that is accepted.
  double error;
  double bound;
  /// "2.10x cuFFT".
  std::string comparison{};
};

class Report {
 public:
  explicit Report(const Settings& settings);

  void add(const Row& row);
  void skip(const std::string& job, const std::string& contender, const std::string& reason) const;
  void fail(const std::string& job, const std::string& contender, const std::string& reason);

  /// False once an output was wrong or a contender failed.
  [[nodiscard]] bool is_sound() const { return is_sound_; }

 private:
  void print(const std::string& job, const std::string& contender, const char* state,
             const std::string& text) const;

  bool tabs_;
  bool is_sound_ = true;
};

/// "2.10x cuFFT (target 1.5x)"; a target of 0 is none.
std::string compared(double ratio, const char* peer, double target);

void beside_textbook(const Settings& settings, Report& report);
void beside_cufft(const Settings& settings, Report& report);

}  // namespace argand::bench
