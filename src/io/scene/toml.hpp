// TOML as a flat list of texts. The library behind it is slow to compile, so one file holds it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace argand::io {

struct Entry {
  /// Its path, as "location.zoom" or "formula.0.power".
  std::string key;
  /// The value, or each of an array's. Numbers keep every digit that was written.
  std::vector<std::string> values;
};

/// Entries that are taken out one by one, so that those which nobody wanted are left.
class Entries {
 public:
  /// A later entry replaces an earlier one with the same key.
  void add(Entry entry);
  [[nodiscard]] bool has_key_starting(std::string_view start) const;

  /// The entry's values with `separator` between them. The key's case does not matter.
  std::optional<std::string> take(std::string_view key, std::string_view separator = ",");

  [[nodiscard]] const std::vector<Entry>& rest() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

/// Throws `Error`, naming the line, for text that is not TOML.
Entries parse_toml(std::string_view text);

}  // namespace argand::io
