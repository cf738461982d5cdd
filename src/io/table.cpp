#include "io/table.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "io/lines.hpp"
#include "io/parsing.hpp"
#include "io/rows.hpp"

namespace argand::io {
namespace {

bool same_name(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

/// The text with its first lines emptied, so that the others keep their numbers.
std::string without_first_lines(std::string text, Index count) {
  if (count == 0) return text;
  const std::vector<std::string_view> lines = split_lines(text);
  if (count >= std::ssize(lines))
    fail(ErrorCode::bad_file, "it has no more than the {} lines to skip", count);
  return std::string(count, '\n')
      .append(lines[count].data(), text.data() + text.size() - lines[count].data());
}

class Table {
 public:
  Table(std::string_view text, const TableOptions& options)
      : options_(options), rows_(find_rows(text, options.decimal_mark)), width_(rows_.body[0].cells.size()) {
    // Of the rows as wide as the table, units come after names.
    for (const Row& row : rows_.heading) {
      const bool is_full = row.cells.size() >= width_ && !row.cells[width_ - 1].empty();
      if (is_full && names_ == nullptr) names_ = &row;
    }
    remark_on_rows();
    for (const std::string& column : options.columns) columns_.push_back(find_column(column));
    if (columns_.empty()) choose_columns();
  }

  Dataset read() && {
    const DecimalMark mark = options_.decimal_mark ? *options_.decimal_mark : find_decimal_mark();
    const bool complex = columns_.size() == 2 && name(columns_[0]) == "real" && name(columns_[1]) == "imag";
    Shape shape{std::ssize(rows_.body)};
    if (columns_.size() > 1 && !complex) shape.push_back(std::ssize(columns_));
    Dataset data(shape, number_of<double>, complex);
    auto target = data.span<double>().begin();
    for (const Row& row : rows_.body) {
      for (const std::size_t column : columns_) *target++ = read_cell(row, column, mark);
    }
    if (gaps_ > 0) {
      remarks_.push_back(
          fmt::format("gaps are read as no data: {}, the first on line {}", gaps_, first_gap_));
    }
    data.medium = Medium::table;
    data.remarks = std::move(remarks_);
    return data;
  }

  /// The marker that the heading of an Esri ASCII grid names.
  [[nodiscard]] std::optional<double> no_data() const {
    for (const Row& row : rows_.heading) {
      if (row.cells.size() == 2 && same_name(row.cells[0], "NODATA_value")) return parse_real(row.cells[1]);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string_view name(std::size_t column) const {
    return names_ != nullptr ? names_->cells[column] : "";
  }

  [[nodiscard]] std::string label(std::size_t column) const {
    return fmt::format("column {}{}", column + 1,
                       name(column).empty() ? "" : " (" + quote(name(column)) + ")");
  }

  [[noreturn]] void refuse(const Row& row, std::size_t column, std::string_view reason) const {
    fail(ErrorCode::bad_file, "line {}, {}: {} {}", row.line, label(column), quote(row.cells[column]),
         reason);
  }

  void remark_on_rows() {
    const auto looks_numeric = [](std::string_view cell) {
      return is_number(cell) || is_number(cell.substr(0, 1));
    };
    if (!rows_.heading.empty() && std::ranges::any_of(rows_.heading.back().cells, looks_numeric)) {
      remarks_.push_back(fmt::format("line {} is taken for a heading, and the numbers start on line {}",
                                     rows_.heading.back().line, rows_.body[0].line));
    }
    if (!rows_.empty_lines.empty()) {
      remarks_.push_back(fmt::format("empty rows among the numbers are left out: {}, the first on line {}",
                                     rows_.empty_lines.size(), rows_.empty_lines[0]));
    }
    if (rows_.commas_are_decimal) {
      remarks_.emplace_back(
          "the heading names one column, so commas are decimal marks; if not, give --decimal point");
    }
  }

  [[nodiscard]] std::size_t find_column(const std::string& wanted) const {
    const std::optional<Index> number = parse_integer(wanted);
    if (number >= 1 && number <= static_cast<Index>(width_)) return *number - 1;
    for (auto row = rows_.heading.rbegin(); row != rows_.heading.rend(); ++row) {
      const auto cells = std::span(row->cells).first(std::min(row->cells.size(), width_));
      const auto matches = [&](std::string_view cell) { return same_name(cell, wanted); };
      const auto count = std::ranges::count_if(cells, matches);
      if (count == 1) return std::ranges::find_if(cells, matches) - cells.begin();
      if (count > 1) {
        fail(ErrorCode::bad_file, "line {} names {} columns {}; give a number", row->line, count,
             quote(wanted));
      }
    }
    fail(ErrorCode::bad_file, "it has no column {}; they are numbered 1 to {}{}", quote(wanted), width_,
         names_ == nullptr ? "" : ", and the last is " + quote(name(width_ - 1)));
  }

  /// pandas and R number the rows in a first column without a name.
  [[nodiscard]] bool starts_with_row_numbers() const {
    if (names_ == nullptr || width_ < 2 || !name(0).empty()) return false;
    std::optional<Index> next = parse_integer(rows_.body[0].cells[0]);
    return (next == 0 || next == 1) && std::ranges::all_of(rows_.body, [&](const Row& row) {
             return parse_integer(row.cells[0]) == (*next)++;
           });
  }

  /// Leaves out dates, names and row numbers, and the empty margin of a spreadsheet. A column of gaps further
  /// right is data.
  void choose_columns() {
    for (std::size_t column = 0; column < width_; ++column) {
      const auto first_row = [&](auto is_wanted) {
        return std::ranges::find_if(rows_.body, [&](const Row& row) { return is_wanted(row.cells[column]); });
      };
      const auto text = first_row([](std::string_view cell) { return !is_gap(cell); });
      if (text != rows_.body.end() && first_row(is_number) == rows_.body.end()) {
        remarks_.push_back(fmt::format("{} is left out: it holds text, such as {} on line {}", label(column),
                                       quote(text->cells[column]), text->line));
      } else if (column == 0 && starts_with_row_numbers()) {
        remarks_.emplace_back("column 1 is left out: it numbers the rows");
      } else if (columns_.empty() && name(column).empty() &&
                 first_row([](std::string_view cell) { return !cell.empty(); }) == rows_.body.end()) {
        remarks_.push_back(fmt::format("{} is left out: it is empty", label(column)));
      } else {
        columns_.push_back(column);
      }
    }
    if (columns_.empty()) fail(ErrorCode::bad_file, "none of its columns holds numbers");
  }

  /// The first cell that only one mark can explain decides. "1,234" decides nothing, and neither does "1.234"
  /// where semicolons suggest decimal commas.
  [[nodiscard]] DecimalMark find_decimal_mark() const {
    const char doubtful_mark = rows_.delimiter == ';' ? '.' : ',';
    const Row* doubtful_row = nullptr;
    std::size_t doubtful_column = 0;
    for (const Row& row : rows_.body) {
      for (const std::size_t column : columns_) {
        const std::optional<double> with_point = parse_cell(row.cells[column], DecimalMark::point);
        const std::optional<double> with_comma = parse_cell(row.cells[column], DecimalMark::comma);
        if (with_point == with_comma) continue;
        if (!with_point || !with_comma) return with_point ? DecimalMark::point : DecimalMark::comma;
        if (doubtful_row != nullptr || row.cells[column].find(doubtful_mark) == std::string_view::npos)
          continue;
        doubtful_row = &row;
        doubtful_column = column;
      }
    }
    if (doubtful_row != nullptr) {
      refuse(*doubtful_row, doubtful_column,
             "may have decimals or thousands; give --decimal comma or --decimal point");
    }
    return rows_.delimiter == ';' ? DecimalMark::comma : DecimalMark::point;
  }

  double read_cell(const Row& row, std::size_t column, DecimalMark mark) {
    const std::string_view cell = row.cells[column];
    if (const std::optional<double> value = parse_cell(cell, mark)) return *value;
    if (is_number(cell)) {
      refuse(row, column,
             fmt::format("is no number where the decimal mark is '{}'", static_cast<char>(mark)));
    }
    if (!is_gap(cell)) refuse(row, column, "is not a number");
    if (!options_.allows_gaps) refuse(row, column, "is a gap in the numbers");
    if (gaps_++ == 0) first_gap_ = row.line;
    return NAN;
  }

  const TableOptions& options_;
  Rows rows_;
  std::size_t width_;
  const Row* names_ = nullptr;
  std::vector<std::size_t> columns_;
  std::vector<std::string> remarks_;
  Index gaps_ = 0;
  Index first_gap_ = 0;
};

}  // namespace

Dataset decode_table(Bytes file, const TableOptions& options) {
  const std::string text = without_first_lines(decode_text(file), options.skipped_lines);
  Table table(text, options);
  const std::optional<double> no_data = table.no_data();
  Dataset data = std::move(table).read();
  data.no_data = no_data;
  return data;
}

}  // namespace argand::io
