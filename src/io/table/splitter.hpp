// Splits the lines of a table into cells, through libcsv.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace argand::io {

using Cells = std::vector<std::string_view>;

class CellSplitter {
 public:
  CellSplitter();
  ~CellSplitter();

  /// One or more cells, without their quotes and the spaces around them. The delimiter ' ' stands for any run
  /// of spaces and tabs. A quote that the line does not close is a letter like any other, and a line break
  /// inside quotes becomes a space. The result is valid until the next call.
  const Cells& split(std::string_view line, char delimiter);

  /// The last cells, copied to `place` with a space between each two. That takes no more room than their
  /// line.
  Cells copy_to(char* place) const;

 private:
  static void add_cell(void* bytes, std::size_t size, void* self);
  void feed(std::string_view text, char quote);
  bool end_line(bool must_close_quotes);
  void collect_cells();

  std::unique_ptr<csv_parser> parser_;
  bool by_spaces_ = false;
  /// The line with spaces for its breaks, and for its tabs where both are delimiters.
  std::string spaced_;
  /// What libcsv has found: the cells, each with one byte after it.
  std::string found_;
  Cells cells_;
};

}  // namespace argand::io
