#include "wisdom.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <iterator>
#include <optional>
#include <sstream>
#include <vector>

namespace argand::fftw3 {
namespace {

constexpr unsigned exhaustive_flag = 1U << 3;
constexpr unsigned patient_flag = 1U << 5;
constexpr unsigned estimate_flag = 1U << 6;
constexpr unsigned wisdom_only_flag = 1U << 21;
constexpr int most_rigour = 3;

/// The first word of the digest spells "arga".
constexpr std::string_view own_mark = "TIMEOUT 0 #x0 #x0 #x1 #x61726761 ";

int rigour_of(unsigned flags) {
  return (flags & exhaustive_flag) != 0 ? most_rigour
         : (flags & patient_flag) != 0  ? 2
         : (flags & estimate_flag) != 0 ? 0
                                        : 1;
}

std::string own_entry(const std::string& problem, int rigour) {
  std::uint64_t digest = 0xcbf29ce484222325;  // FNV-1a.
  for (const unsigned char letter : problem) digest = (digest ^ letter) * 0x100000001b3;
  return fmt::format("{}#x{:08x} #x{:08x} #x{:08x}", own_mark, digest >> 32, digest & 0xffffffff, rigour);
}

/// The text outside the inner lists, and then each of those. There is nothing if the list does not end, or
/// nests further.
std::optional<std::vector<std::string>> read_lists(const std::function<int()>& read) {
  int next = read();
  while (next != EOF && std::isspace(static_cast<unsigned char>(next)) != 0) next = read();
  if (next != '(') return std::nullopt;
  std::vector<std::string> lists(1);
  for (int depth = 1; depth > 0;) {
    next = read();
    if (next == EOF || (next == '(' && depth == 2)) return std::nullopt;
    if (next == '(') lists.emplace_back();
    if (next != '(' && next != ')') (depth == 1 ? lists.front() : lists.back()) += static_cast<char>(next);
    depth += static_cast<int>(next == '(') - static_cast<int>(next == ')');
  }
  return lists;
}

/// Leaves one space between words. Returns whether two of any kind are followed by just so many hexadecimal
/// numbers.
bool tidy(std::string& list, std::size_t numbers) {
  std::istringstream stream(list);
  const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
  list = fmt::to_string(fmt::join(words, " "));
  return words.size() == 2 + numbers &&
         std::all_of(words.begin() + 2, words.end(), [](const std::string& word) {
           return word.size() > 2 && word.starts_with("#x") &&
                  word.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string::npos;
         });
}

}  // namespace

bool Wisdom::allows(const std::string& problem, unsigned flags) {
  const std::scoped_lock lock(mutex_);
  if ((flags & wisdom_only_flag) == 0) return entries_.insert(own_entry(problem, rigour_of(flags))), true;
  for (int rigour = rigour_of(flags); rigour <= most_rigour; ++rigour) {
    if (entries_.contains(own_entry(problem, rigour))) return true;
  }
  return !heading_.empty();
}

bool Wisdom::import_from(const std::function<int()>& read) {
  std::optional<std::vector<std::string>> lists = read_lists(read);
  if (!lists) return false;
  std::string& heading = lists->front();
  if (!tidy(heading, 4)) return heading == "argand wisdom";  // What version 1.0 exported.
  if (!heading.starts_with("fftw-") || !heading.substr(heading.find(' ') + 1).starts_with(name_ + ' '))
    return false;
  const auto entries = std::next(lists->begin());
  if (!std::all_of(entries, lists->end(), [](std::string& entry) { return tidy(entry, 7); })) return false;

  const std::scoped_lock lock(mutex_);
  if (!std::all_of(entries, lists->end(),
                   [](const std::string& entry) { return entry.starts_with(own_mark); })) {
    if (!heading_.empty() && heading_ != heading) return false;
    heading_ = heading;
  }
  entries_.insert(entries, lists->end());
  return true;
}

std::string Wisdom::text(const std::function<std::string()>& fresh_heading) {
  std::unique_lock lock(mutex_);
  std::string heading = heading_;
  std::string entries;
  for (const std::string& entry : entries_) entries += "  (" + entry + ")\n";
  lock.unlock();
  if (heading.empty()) heading = fresh_heading();
  if (heading.empty()) heading = fmt::format("fftw-3.3.10 {} #x0 #x0 #x0 #x0", name_);
  return "(" + heading + "\n" + entries + ")\n";
}

void Wisdom::forget() {
  const std::scoped_lock lock(mutex_);
  heading_.clear();
  entries_.clear();
}

}  // namespace argand::fftw3
