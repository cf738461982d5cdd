#include "io/table/time/timestamp.hpp"

#include <cctz/time_zone.h>

#include <algorithm>
#include <charconv>
#include <vector>

namespace argand::io {
namespace {

/// Patterns are as for strptime. %E4Y is a year of four digits, %E*f a fraction and %Ez a zone; a space
/// stands for any number of them.
const std::vector<std::string>& clock_patterns() {
  static const std::vector<std::string> patterns = [] {
    std::vector<std::string> all;
    for (const char* zone : {"", "%Ez", "UTC"}) {
      for (const char* seconds : {":%S", ":%S.%E*f", "", ".%E*f"}) {
        for (const char* half : {" ", " AM", " PM", " am", " pm"}) {
          all.push_back(std::string("%H:%M").append(seconds).append(half).append(zone));
        }
      }
    }
    return all;
  }();
  return patterns;
}

/// `with_slashes` and `with_dashes` say whether the day or the month comes first.
std::optional<Date> parse_day(const std::string& text, const char* with_slashes, const char* with_dashes) {
  const cctz::time_zone utc = cctz::utc_time_zone();
  for (const char* pattern : {"%E4Y-%m-%d", "%E4Y/%m/%d",  "%E4Y.%m.%d",   "%d.%m.%Y",    with_slashes,
                              with_dashes,  "%E4Y-%m",     "%E4Y/%m",      "%b %E4Y",     "%b-%E4Y",
                              "%E4Y %b",    "%E4Y-%b",     "%E4Y-%b-%d",   "%E4Y %b %d",  "%d %b %Y",
                              "%d. %b %Y",  "%d-%b-%Y",    "%d/%b/%Y",     "%b %d, %Y",   "%b %d %Y",
                              "%b-%d-%Y",   "%a %d %b %Y", "%a, %d %b %Y", "%a %b %d %Y", "%a, %b %d, %Y"}) {
    cctz::time_point<cctz::seconds> midnight;
    if (!cctz::parse(pattern, text, utc, &midnight)) continue;
    cctz::civil_day date(cctz::convert(midnight, utc));
    if (date.year() < 0 || date.year() > 9999) continue;
    if (date.year() < 100) date = cctz::civil_day(2000 + date.year(), date.month(), date.day());
    return Date{date - cctz::civil_day(), std::string_view(pattern).find("%d") == std::string_view::npos};
  }
  return std::nullopt;
}

bool is_ascii_digit(char letter) { return letter >= '0' && letter <= '9'; }

}  // namespace

std::optional<Index> day_of(double year, double month, double day) {
  if (!(year >= 0 && year <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= 31)) return std::nullopt;
  const cctz::civil_day date(static_cast<int>(year), static_cast<int>(month), static_cast<int>(day));
  const bool exists = static_cast<double>(date.year()) == year && date.month() == month && date.day() == day;
  return exists ? std::optional<Index>(date - cctz::civil_day()) : std::nullopt;
}

std::optional<double> month_named(std::string_view name) {
  cctz::time_point<cctz::seconds> start;
  if (!cctz::parse("%b", std::string(name), cctz::utc_time_zone(), &start)) return std::nullopt;
  return cctz::convert(start, cctz::utc_time_zone()).month();
}

TimestampReadings TimestampParser::parse(std::string_view text) {
  constexpr std::string_view separators = "T ";
  std::string_view date = text;
  std::optional<double> seconds;
  if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
    const std::size_t clock_start = text.find_last_of(separators, colon) + 1;
    seconds = parse_clock(text.substr(clock_start));
    if (!seconds) return {};
    date = text.substr(0, clock_start);
    date = date.substr(0, date.find_last_not_of(separators) + 1);
    if (date.empty()) return {Timestamp{std::nullopt, seconds}, Timestamp{std::nullopt, seconds}};
  }
  constexpr std::size_t longest_date = 32;
  if (date.size() > longest_date || std::ranges::count_if(date, is_ascii_digit) < 3) return {};
  if (date != date_) {
    date_ = date;
    day_first_ = parse_day(date_, "%d/%m/%Y", "%d-%m-%Y");
    month_first_ = parse_day(date_, "%m/%d/%Y", "%m-%d-%Y");
  }
  TimestampReadings readings;
  if (day_first_) readings.day_first = {day_first_->day, seconds, day_first_->is_month};
  if (month_first_) readings.month_first = {month_first_->day, seconds, month_first_->is_month};
  return readings;
}

std::optional<double> TimestampParser::parse_clock(std::string_view text) {
  // Loggers count hours in ways that no pattern takes: "24:00", "37:15:00", "0:30 PM". So the hour is brought
  // into 0 to 23, and whole days are set aside.
  unsigned hours = 0;
  const std::size_t digits = text.find(':');
  if (digits == 0 || digits > 2 || std::from_chars(text.data(), &text[digits], hours).ptr != &text[digits])
    return std::nullopt;
  if (text.find("  ") != std::string_view::npos) return std::nullopt;  // That parts two cells.
  for (const char letter : text) {
    if (letter == 'A' || letter == 'a') hours %= 12;
    if (letter == 'P' || letter == 'p') hours = hours % 12 + 12;
  }
  const unsigned days = hours / 24;
  clock_ = std::to_string(hours % 24);
  clock_ += text.substr(digits);
  // They also write a decimal comma, and a zone such as "+1".
  std::replace(clock_.begin(), clock_.end(), ',', '.');
  const auto sign =
      std::find_if(clock_.begin(), clock_.end(), [](char letter) { return letter == '+' || letter == '-'; });
  if (clock_.end() - sign >= 2 && !is_ascii_digit(clock_[sign - clock_.begin() + 2]))
    clock_.insert(sign + 1, '0');

  using Picoseconds = std::chrono::duration<std::int64_t, std::pico>;
  const std::vector<std::string>& patterns = clock_patterns();
  for (std::size_t tries = 0; tries < patterns.size(); ++tries) {
    if (cctz::time_point<Picoseconds> time;
        cctz::parse(patterns[clock_pattern_], clock_, cctz::utc_time_zone(), &time)) {
      const auto whole = std::chrono::floor<cctz::seconds>(time.time_since_epoch());
      return 86400.0 * days + static_cast<double>(whole.count()) +
             std::chrono::duration<double>(time.time_since_epoch() - whole).count();
    }
    clock_pattern_ = (clock_pattern_ + 1) % patterns.size();
  }
  return std::nullopt;
}

}  // namespace argand::io
