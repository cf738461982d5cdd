#include "io/table/timestamp.hpp"

#include <chrono>

namespace argand::io {
namespace {

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool is_done() const { return rest_.empty(); }

  /// Takes the next character if it is one of these, and returns it; otherwise 0.
  char accept(std::string_view choices) {
    if (rest_.empty() || choices.find(rest_[0]) == std::string_view::npos) return 0;
    const char letter = rest_[0];
    rest_.remove_prefix(1);
    return letter;
  }

  bool accept_word(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  /// Of up to `most` digits; −1 if there are none.
  int number(int most) {
    int value = -1;
    for (char digit = 0; most-- > 0 && (digit = accept("0123456789")) != 0;)
      value = 10 * std::max(value, 0) + digit - '0';
    return value;
  }

 private:
  std::string_view rest_;
};

std::optional<Index> scan_date(Scanner& text, DateOrder order) {
  const int first = text.number(4);
  const char separator = text.accept("-/.");
  const int second = text.number(2);
  if (first < 0 || second < 0 || separator == 0 || text.accept({&separator, 1}) == 0) return std::nullopt;
  const int third = text.number(4);
  const bool year_first = first > 999;
  if (third < 0 || (year_first ? third : first) > 31) return std::nullopt;
  const bool day_first = separator == '.' || order == DateOrder::day_first;
  const std::chrono::year_month_day date{std::chrono::year(year_first    ? first
                                                           : third < 100 ? 2000 + third
                                                                         : third),
                                         std::chrono::month(year_first || day_first ? second : first),
                                         std::chrono::day(year_first  ? third
                                                          : day_first ? first
                                                                      : second)};
  if (!date.ok()) return std::nullopt;
  return std::chrono::sys_days(date).time_since_epoch().count();
}

/// The seconds that a zone is ahead of UTC.
int scan_zone(Scanner& text) {
  if (text.accept_word("Z") || text.accept_word("UTC")) return 0;
  const char sign = text.accept("+-");
  if (sign == 0) return 0;
  const int hours = std::max(text.number(2), 0);
  text.accept(":");
  return (sign == '-' ? -60 : 60) * (60 * hours + std::max(text.number(2), 0));
}

std::optional<double> scan_time_of_day(Scanner& text) {
  int hours = text.number(2);
  const int minutes = text.accept(":") != 0 ? text.number(2) : -1;
  double seconds = text.accept(":") != 0 ? text.number(2) : 0;
  if (hours < 0 || minutes < 0 || minutes > 59 || seconds < 0) return std::nullopt;
  if (text.accept(".,") != 0) {
    double place = 1;
    for (int digit = 0; (digit = text.number(1)) >= 0;) seconds += digit * (place /= 10);
  }
  text.accept(" ");
  if (text.accept_word("AM") || text.accept_word("am")) hours %= 12;
  if (text.accept_word("PM") || text.accept_word("pm")) hours = hours % 12 + 12;
  return 3600 * hours + 60 * minutes + seconds - scan_zone(text);
}

}  // namespace

std::optional<Timestamp> parse_timestamp(std::string_view text, DateOrder order) {
  Scanner scanner(text);
  const std::optional<Index> day = scan_date(scanner, order);
  if (day && scanner.is_done()) return Timestamp{day, std::nullopt};
  if (!day) scanner = Scanner(text);
  while (scanner.accept("T ") != 0) continue;
  const std::optional<double> seconds = scan_time_of_day(scanner);
  if (!seconds || !scanner.is_done()) return std::nullopt;
  return Timestamp{day, seconds};
}

}  // namespace argand::io
