// Where the frames of a series lie on its axis, and whether that is at even steps.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace argand::io {

/// How finely the numbers of a column were printed: with so many decimals, or so many significant digits.
class PrintedDigits {
 public:
  void add(std::string_view number);
  /// For what is printed to a known place, as the seconds of a clock are.
  void add_place(double place);

  /// The worth of the last digit of a number of that size; 0 if none was added.
  [[nodiscard]] double quantum(double value) const;

 private:
  double finest_ = 0;
  int most_digits_ = 0;
  std::optional<double> last_power_;
};

struct Times {
  /// Counted from `origin`, since a double does not hold the nanoseconds since 1970.
  std::vector<double> offsets{};
  double origin = 0;
  PrintedDigits digits{};
  /// What the file says elsewhere. It counts if the times, as they were rounded, agree.
  std::optional<double> stated_step{};
};

/// The median of the steps that rise; 0 if none does.
double usual_step(std::span<const double> times);

/// The step, if the times lie on a rising line, or did before they were rounded in print. Among the steps
/// that the rounding allows, it is the one that is shortest to write, or whose rate is.
std::optional<double> even_step(const Times& times);

}  // namespace argand::io
