#include "io/table/records.hpp"

#include <algorithm>

#include "io/table/lines.hpp"

namespace argand::io {
namespace {

/// A quote that is not closed within so many bytes past its line is a letter like any other.
constexpr std::size_t longest_continuation = 4096;

bool may_border_cell(char letter) {
  return std::string_view(",;|\t \r\n").find(letter) != std::string_view::npos;
}

/// Of the cell whose opening quote is before `from`; none if the first single quote does not end a cell.
std::size_t closing_quote(std::string_view text, std::size_t from) {
  for (std::size_t at = from; (at = text.find('"', at)) != std::string_view::npos; at += 2) {
    if (at + 1 == text.size() || may_border_cell(text[at + 1])) return at;
    if (text[at + 1] != '"') break;
  }
  return std::string_view::npos;
}

std::size_t record_length(std::string_view text) {
  std::size_t length = line_length(text);
  if (text.starts_with('#')) return length;
  for (std::size_t at = 0; (at = text.substr(0, length).find('"', at)) != std::string_view::npos; ++at) {
    if (at > 0 && !may_border_cell(text[at - 1])) continue;
    const std::size_t end = closing_quote(text.substr(0, length + longest_continuation), at + 1);
    if (end == std::string_view::npos) break;
    if (end > length) length = end + line_length(text.substr(end));
    at = end;
  }
  return length;
}

}  // namespace

std::optional<Record> Records::next() {
  if (rest_.empty()) return std::nullopt;
  const Record record{line_, rest_.substr(0, record_length(rest_))};
  // Only a quote can have taken in a line's end.
  if (record.text.find('"') != std::string_view::npos)
    line_ += std::max<Index>(std::ssize(split_lines(record.text)) - 1, 0);
  rest_.remove_prefix(record.text.size());
  take_line(rest_);
  ++line_;
  return record;
}

bool Records::skip_lines(Index count) {
  for (; count > 0 && !rest_.empty(); --count, ++line_) take_line(rest_);
  return !rest_.empty();
}

}  // namespace argand::io
