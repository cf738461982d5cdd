#include "cli/shell/words.hpp"

#include <fmt/core.h>

namespace argand::cli {

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) text.append(&item == items.data() ? "" : separator).append(item);
  return text;
}

std::string listed(std::vector<std::string> items, std::string_view conjunction) {
  if (items.size() < 2) return joined(items, "");
  const std::string last = items.back();
  items.pop_back();
  return fmt::format("{} {} {}", joined(items, ", "), conjunction, last);
}

std::string duration(double seconds) {
  return seconds < 0.9995 ? fmt::format("{:.3g} ms", 1000 * seconds) : fmt::format("{:.2f} s", seconds);
}

}  // namespace argand::cli
