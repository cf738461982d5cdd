// The records of a table, one after the other: its lines, but a quoted cell may go on over several.
#pragma once

#include <optional>
#include <string_view>

#include "base/integer.hpp"

namespace argand::io {

struct Record {
  /// Where it starts, counted from 1.
  Index line;
  std::string_view text;
};

class Records {
 public:
  explicit Records(std::string_view text) : rest_(text) {}

  std::optional<Record> next();
  /// Passes over lines, whatever quotes they hold. False if no more follow.
  bool skip_lines(Index count);

 private:
  std::string_view rest_;
  Index line_ = 1;
};

}  // namespace argand::io
