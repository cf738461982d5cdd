#include "fft/cpu/plan/profile.hpp"

#include <charconv>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "base/error.hpp"

namespace argand::fft::cpu {
namespace {

/// In hundredths. Nothing real costs a thousand cycles for each vector.
constexpr int highest_entry = 100'000;

struct Row {
  std::string name;
  std::span<double> values;
  /// Only a radix that has no kernel, or a trip that is hidden, costs nothing.
  int lowest = 0;
};

std::vector<Row> rows_in(Profile& profile) {
  std::vector<Row> rows{
      {"trips", profile.trips}, {"splitting", profile.splitting, 1}, {"staging", profile.staging, 1}};
  for (const auto& [layout, name] :
       {std::pair{Layout::interleaved, "interleaved"}, {Layout::split, "split"}, {Layout::line, "line"}}) {
    for (const int bytes : {0, 16, 32, 64}) {
      PassCosts& costs = profile.costs(layout, bytes);
      const std::string stem = fmt::format("{}.{}.", name, 8 * bytes);
      rows.push_back({stem + "opening", std::span(costs.opening).subspan(2)});
      rows.push_back({stem + "twiddled", std::span(costs.twiddled).subspan(2)});
      rows.push_back({stem + "transposing", std::span(costs.transposing).subspan(2)});
      rows.push_back({stem + "loop", costs.loop});
    }
  }
  return rows;
}

bool read_numbers(std::string_view text, const Row& row) {
  for (double& value : row.values) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    int hundredths = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), hundredths);
    if (error != std::errc() || hundredths < row.lowest || hundredths > highest_entry) return false;
    value = hundredths / 100.0;
    text.remove_prefix(end - text.data());
  }
  return text.empty();
}

}  // namespace

Caches Caches::of(Index first_level, Index second_level, Index third_level) {
  const Index second = second_level > 0 ? std::clamp<Index>(second_level, 128 << 10, 2 << 20) : 512 << 10;
  // Other cores share the third level, and the larger it is, the more they are.
  const Index last =
      std::max<Index>(third_level > 0 ? std::min<Index>(third_level / 8, 4 << 20) : 4 << 20, 2 * second);
  return {
      .first_level_bytes = first_level > 0 ? std::clamp<Index>(first_level, 16 << 10, 128 << 10) : 32 << 10,
      .second_level_bytes = second,
      .last_level_bytes = last,
      .stream_bytes = 4 * last,
      .aliasing_bytes = 2048};
}

double Caches::crowding_cost(int radix, Index leg_bytes) const {
  constexpr double refetching_cost = 3;
  const Index way_bytes = 2 * aliasing_bytes;
  const Index ways = first_level_bytes / way_bytes;
  const Index legs_in_a_set = radix * std::gcd(leg_bytes, way_bytes) / way_bytes;
  return legs_in_a_set > ways                    ? refetching_cost
         : legs_in_a_set == ways && radix > ways ? refetching_cost / 3
                                                 : 0;
}

std::string rows_of(const Profile& profile) {
  Profile copy = profile;
  std::string text;
  for (const Row& row : rows_in(copy)) {
    if (*std::max_element(row.values.begin(), row.values.end()) == 0) continue;
    text += fmt::format("{:<27}", row.name);
    for (const double value : row.values)
      text += fmt::format(" {:4}", std::clamp<long>(std::lround(100 * value), row.lowest, highest_entry));
    text += '\n';
  }
  return text;
}

void read_rows(std::string_view rows, Profile& profile) {
  const std::vector<Row> known = rows_in(profile);
  while (!rows.empty()) {
    const std::string_view line = rows.substr(0, rows.find('\n'));
    rows.remove_prefix(std::min(line.size() + 1, rows.size()));
    if (line.empty()) continue;
    const std::string_view name = line.substr(0, line.find(' '));
    const auto row =
        std::find_if(known.begin(), known.end(), [&](const Row& each) { return each.name == name; });
    if (row == known.end() || !read_numbers(line.substr(name.size()), *row))
      fail(ErrorCode::bad_file, "a row is damaged");
  }
}

}  // namespace argand::fft::cpu
