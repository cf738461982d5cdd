#include "io/table/splitter.hpp"

#include <csv.h>

#include <algorithm>
#include <new>

#include "io/table/cells.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

/// No line holds this. It ends each cell that is found, and as the quote it turns quoting off.
constexpr char newline = '\n';

/// Spaces also split "1 + 2i", into three.
void rejoin_complex(Cells& cells) {
  const std::size_t count = cells.size();
  if (count < 3 || !ends_as_imaginary(cells.back()) || (cells[count - 2] != "+" && cells[count - 2] != "-"))
    return;
  cells[count - 3] = {cells[count - 3].data(), cells.back().data() + cells.back().size()};
  cells.resize(count - 2);
}

}  // namespace

CellSplitter::CellSplitter() : parser_(std::make_unique<csv_parser>()) {
  csv_init(parser_.get(), 0);
  csv_set_blk_size(parser_.get(), 1 << 16);
}

CellSplitter::~CellSplitter() { csv_free(parser_.get()); }

const Cells& CellSplitter::split(std::string_view line, char delimiter) {
  by_spaces_ = delimiter == ' ';
  if (by_spaces_ || line_length(line) < line.size()) {
    spaced_.clear();
    for (line = by_spaces_ ? trim(line) : line; !line.empty();)
      spaced_.append(spaced_.empty() ? "" : " ").append(take_line(line));
    if (by_spaces_) std::replace(spaced_.begin(), spaced_.end(), '\t', ' ');
    line = spaced_;
  }
  found_.clear();
  found_.reserve(line.size() + 1);  // So that nothing throws inside libcsv.
  csv_set_delim(parser_.get(), delimiter);
  feed(line, '"');
  if (!end_line(true)) {
    // What the open quote has taken in is split again.
    const std::size_t start = found_.size();
    end_line(false);
    const std::string rest = '"' + found_.substr(start, found_.size() - start - 1);
    found_.resize(start);
    feed(rest, newline);
    end_line(false);
  }
  collect_cells();
  return cells_;
}

Cells CellSplitter::copy_to(char* place) const {
  if (!found_.empty()) found_.copy(place, found_.size() - 1);
  Cells cells = cells_;
  for (std::string_view& cell : cells) cell = {place + (cell.data() - found_.data()), cell.size()};
  return cells;
}

void CellSplitter::add_cell(void* bytes, std::size_t size, void* self) {
  CellSplitter& splitter = *static_cast<CellSplitter*>(self);
  // Null is an empty cell without quotes, such as lies between two spaces.
  if (bytes == nullptr && splitter.by_spaces_) return;
  if (size > 0) splitter.found_.append(static_cast<const char*>(bytes), size);
  splitter.found_ += newline;
}

void CellSplitter::feed(std::string_view text, char quote) {
  csv_set_opts(parser_.get(), CSV_EMPTY_IS_NULL);
  csv_set_quote(parser_.get(), quote);
  // Unless it is strict, libcsv fails only for want of memory.
  if (csv_parse(parser_.get(), text.data(), text.size(), add_cell, nullptr, this) != text.size())
    throw std::bad_alloc();
}

bool CellSplitter::end_line(bool must_close_quotes) {
  csv_set_opts(parser_.get(), CSV_EMPTY_IS_NULL | (must_close_quotes ? CSV_STRICT | CSV_STRICT_FINI : 0));
  return csv_fini(parser_.get(), add_cell, nullptr, this) == 0;
}

void CellSplitter::collect_cells() {
  cells_.clear();
  const std::string_view found = found_;
  for (std::size_t start = 0, end = 0; start < found.size(); start = end + 1) {
    end = found.find(newline, start);
    found_[end] = ' ';
    const std::string_view cell = trim(found.substr(start, end - start));
    if (by_spaces_ && cell.empty() && found.substr(start).starts_with(no_break_space)) continue;
    cells_.push_back(cell);
    if (by_spaces_) rejoin_complex(cells_);
  }
  if (cells_.empty()) cells_.push_back(found.substr(0, 0));
}

}  // namespace argand::io
