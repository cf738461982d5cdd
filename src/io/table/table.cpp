#include "io/table/table.hpp"

#include <cmath>

#include "base/text.hpp"
#include "io/encoding.hpp"
#include "io/parsing.hpp"
#include "io/table/heading.hpp"
#include "io/table/lines.hpp"
#include "io/table/time_column.hpp"

namespace argand::io {
namespace {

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
  Table(std::string& text, const TableOptions& options)
      : options_(options),
        rows_(find_rows(text, options.decimal_mark)),
        width_(rows_.body[0].cells.size()),
        heading_(rows_) {
    remark_on_rows();
    for (const std::string& column : options.columns) columns_.push_back(heading_.find(column));
    if (options.time_column != TimeColumn::none) {
      time_ = find_time(rows_, heading_, columns_, options.time_column == TimeColumn::guessed);
    }
    if (columns_.empty()) choose_columns();
  }

  Dataset read() && {
    const DecimalMark mark = options_.decimal_mark ? *options_.decimal_mark : find_decimal_mark();
    const bool has_parts = columns_.size() == 2 && heading_.names_parts(columns_[0], columns_[1]);
    Dataset data = read_numbers(mark, has_parts);
    if (gaps_ > 0) {
      remarks_.push_back(
          fmt::format("gaps are read as no data: {}, the first on line {}", gaps_, first_gap_));
    }
    data.medium = Medium::table;
    data.table = {rows_.delimiter, static_cast<char>(mark), rows_.body[0].line,
                  rows_.body.back().line - std::ssize(rows_.body)};
    if (heading_.has_names() && !has_parts) {
      for (const std::size_t column : columns_) data.columns.push_back(heading_[column]);
    }
    if (time_) read_rate(mark, data);
    data.remarks = std::move(remarks_);
    return data;
  }

  /// The marker that the heading of an Esri ASCII grid names.
  [[nodiscard]] std::optional<double> no_data() const {
    for (const Row& row : rows_.heading) {
      if (row.cells.size() == 2 && lowercase(row.cells[0]) == "nodata_value") return parse_real(row.cells[1]);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string label(std::size_t column) const { return heading_.describe(column); }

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

  /// pandas and R number the rows in a first column without a name, and instruments in one such as "sample".
  [[nodiscard]] bool starts_with_row_numbers() const {
    if (!heading_.has_names() || width_ < 2 || !(heading_[0].name.empty() || time_)) return false;
    if (time_ && width_ < time_->count + 2) return false;
    std::optional<Index> next = parse_integer(rows_.body[0].cells[0]);
    return (next == 0 || next == 1) && std::ranges::all_of(rows_.body, [&](const Row& row) {
             return parse_integer(row.cells[0]) == (*next)++;
           });
  }

  /// Leaves out dates, names and row numbers, and the empty margin of a spreadsheet. A column of gaps further
  /// right is data.
  void choose_columns() {
    for (std::size_t column = 0; column < width_; ++column) {
      if (time_ && column >= time_->first && column < time_->first + time_->count) continue;
      const auto first_row = [&](auto is_wanted) {
        return std::ranges::find_if(rows_.body, [&](const Row& row) { return is_wanted(row.cells[column]); });
      };
      const auto text = first_row([](std::string_view cell) { return !is_gap(cell); });
      if (text != rows_.body.end() && first_row(is_number) == rows_.body.end()) {
        remarks_.push_back(fmt::format("{} is left out: it holds text, such as {} on line {}", label(column),
                                       quote(text->cells[column]), text->line));
      } else if (column == 0 && starts_with_row_numbers()) {
        remarks_.emplace_back("column 1 is left out: it numbers the rows");
      } else if (columns_.empty() && heading_[column].name.empty() &&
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
    std::vector<std::size_t> witnesses = columns_;
    if (time_) witnesses.push_back(time_->first);
    for (const Row& row : rows_.body) {
      for (const std::size_t column : witnesses) {
        if (row.cells[column].find_first_of(".,") == std::string_view::npos) continue;
        const auto with_point = parse_complex_cell(row.cells[column], DecimalMark::point);
        const auto with_comma = parse_complex_cell(row.cells[column], DecimalMark::comma);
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

  /// With `has_parts`, two real columns make one complex one.
  Dataset read_numbers(DecimalMark mark, bool has_parts) {
    Dataset cells =
        Dataset::of<std::complex<double>>(series_shape(std::ssize(rows_.body), std::ssize(columns_)));
    auto target = cells.span<std::complex<double>>().begin();
    bool is_complex = false;
    for (const Row& row : rows_.body) {
      for (const std::size_t column : columns_) {
        *target = read_cell(row, column, mark);
        is_complex = is_complex || target->imag() != 0;
        ++target;
      }
    }
    if (is_complex) return cells;
    Dataset reals = cells.converted<double>(false);
    if (!has_parts) return reals;
    Dataset pairs = Dataset::of<std::complex<double>>({std::ssize(rows_.body)});
    std::ranges::copy(reals.span<double>(), pairs.span<double>().begin());
    return pairs;
  }

  void read_rate(DecimalMark mark, Dataset& data) {
    data.table->time_column = static_cast<Index>(time_->first) + 1;
    data.table->time_label = label(time_->first);
    try {
      const Clock clock = read_clock(rows_, heading_, *time_, mark, remarks_);
      data.rate = clock.rate;
      data.start_time = clock.start;
    } catch (const Error& error) {
      if (!options_.allows_uneven_time)
        fail(error.code(), "{}; to take the rows as even steps, give --rate", error.what());
      remarks_.emplace_back(error.what());
    }
  }

  std::complex<double> read_cell(const Row& row, std::size_t column, DecimalMark mark) {
    const std::string_view cell = row.cells[column];
    if (const auto value = parse_complex_cell(cell, mark)) {
      if (!options_.allows_gaps && std::isinf(std::abs(value->real()) + std::abs(value->imag())))
        refuse(row, column, "is not a finite number");
      return *value;
    }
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
  Heading heading_;
  std::optional<TimeCells> time_;
  std::vector<std::size_t> columns_;
  std::vector<std::string> remarks_;
  Index gaps_ = 0;
  Index first_gap_ = 0;
};

}  // namespace

Dataset decode_table(Bytes file, const TableOptions& options) {
  std::string text = without_first_lines(decode_text(file), options.skipped_lines);
  Table table(text, options);
  const std::optional<double> no_data = table.no_data();
  Dataset data = std::move(table).read();
  data.no_data = no_data;
  return data;
}

}  // namespace argand::io
