#include "io/scene/toml.hpp"

#include <toml++/toml.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

/// Far more than any scene or location has, which keeps looking through them quick.
constexpr std::size_t max_entries = 2000;

/// The parser limits how deeply lists nest, but not keys, and walks both by recursion.
constexpr std::size_t max_key_parts = 64;

/// A key has no comma outside its quotes, and a value has one between any two numbers with a point.
void check_key_depth(std::string_view text) {
  for (Index number = 1; !text.empty(); ++number) {
    std::size_t dots = 0;
    char open_quote = 0;
    bool is_escaped = false;
    for (const char letter : take_line(text)) {
      if (open_quote != 0) {
        if (letter == open_quote && !is_escaped) open_quote = 0;
        is_escaped = !is_escaped && letter == '\\' && open_quote == '"';
      } else if (letter == '"' || letter == '\'') {
        open_quote = letter;
      } else if (letter == '#') {
        break;
      } else if (letter == ',') {
        dots = 0;
      } else if (letter == '.' && ++dots == max_key_parts) {
        fail(ErrorCode::bad_file, "line {} has a key of more than {} parts", number, max_key_parts);
      }
    }
  }
}

class Flattener {
 public:
  explicit Flattener(std::string_view text) : lines_(split_lines(text)) {}

  void add(const std::string& key, const toml::node& node) {
    const toml::array* array = node.as_array();
    if (const toml::table* table = node.as_table()) {
      for (const auto& [name, child] : *table) add((key.empty() ? "" : key + ".").append(name.str()), child);
    } else if (array != nullptr && array->is_array_of_tables()) {
      for (std::size_t i = 0; i < array->size(); ++i) add(fmt::format("{}.{}", key, i), (*array)[i]);
    } else if (array != nullptr) {
      Entry entry{key, {}};
      for (const toml::node& item : *array) entry.values.push_back(text_of(item));
      entries.add(entry);
    } else {
      entries.add({key, {text_of(node)}});
    }
  }

  Entries entries;

 private:
  [[nodiscard]] std::string text_of(const toml::node& node) const {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
    if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
    if (const auto* real = node.as_floating_point()) return as_written(node.source().begin, real->get());
    return node.is_array() || node.is_table() ? "(a nested list)" : "(a date)";
  }

  /// The parser gives the nearest double, and a deep view needs all the digits.
  [[nodiscard]] std::string as_written(toml::source_position start, double nearest) const {
    std::string_view rest = start.line - 1 < lines_.size() ? lines_[start.line - 1] : "";
    rest.remove_prefix(std::min<std::size_t>(start.column - 1, rest.size()));
    std::string digits(rest.substr(0, rest.find_first_not_of("0123456789+-._eE")));
    std::erase(digits, '_');
    const bool is_it = parse_real(digits).value_or(0) == nearest && !digits.empty();
    return is_it ? digits : fmt::format("{}", nearest);
  }

  std::vector<std::string_view> lines_;
};

}  // namespace

void Entries::add(Entry entry) {
  take(entry.key);
  if (entries_.size() == max_entries) fail(ErrorCode::bad_file, "it has more than {} settings", max_entries);
  entries_.push_back(std::move(entry));
}

bool Entries::has_key_starting(std::string_view start) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.key.starts_with(start); });
}

std::optional<std::string> Entries::take(std::string_view key, std::string_view separator) {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.key.size() == key.size() && lowercase(entry.key) == lowercase(key);
  });
  if (found == entries_.end()) return std::nullopt;
  std::string text = join_texts(found->values, separator);
  entries_.erase(found);
  return text;
}

Entries parse_toml(std::string_view text) try {
  check_key_depth(text);
  Flattener flattener(text);
  flattener.add("", toml::parse(text));
  return std::move(flattener.entries);
} catch (const toml::parse_error& error) {
  fail(ErrorCode::bad_file, "line {} is not TOML: {}", error.source().begin.line, error.description());
}

}  // namespace argand::io
