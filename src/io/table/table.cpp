#include "io/table/table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "io/parsing.hpp"
#include "io/table/census.hpp"
#include "io/table/lines.hpp"
#include "io/table/numbers.hpp"
#include "io/table/time/search.hpp"

namespace argand::io {
namespace {

class Table {
 public:
  Table(std::string& text, const TableOptions& options)
      : options_(options),
        rows_(text, options.skipped_lines, options.decimal_mark),
        census_(rows_),
        heading_(rows_, census_.columns.size()),
        is_spare_(census_.columns.size()) {
    for (const std::string& column : options.columns) columns_.push_back(heading_.find(column));
    if (is_series()) set_aside_settings();
  }

  Dataset read() && {
    const DecimalMark mark = find_decimal_mark();
    const Settings settings(rows_, mark);
    remark_on_rows(settings);
    if (is_series()) find_axis(settings, mark);
    if (columns_.empty()) choose_columns();
    if (!options_.decimal_mark) refuse_doubtful_marks();
    const RowRange range = rows_with_data();

    Dataset data = read_numbers(rows_, census_, heading_, {columns_, range, mark, options_.allows_gaps});
    data.remarks.insert(data.remarks.begin(), remarks_.begin(), remarks_.end());
    data.medium = Medium::table;
    data.table = {rows_.dialect.delimiter, static_cast<char>(mark), rows_.sample[0].line,
                  census_.last_line - (rows_.is_one_long_row ? 1 : census_.rows)};
    data.no_data = no_data();
    for (Column& column : data.columns) {
      if (column.unit.empty()) column.unit = settings.value_unit;
    }
    if (data.columns.empty() && data.shape().size() == 1 && !settings.value_unit.empty())
      data.columns = {{"value", settings.value_unit}};
    if (time_) lay_out(data, range, settings);
    if (is_series() && settings.step && (!time_ || times_.unit.name.empty()))
      take_stated_step(data, settings);
    if (!rows_.is_one_long_row) return data;
    const bool is_complex = data.is_complex();
    return std::move(data).reshaped({1, census_.rows}, is_complex);
  }

 private:
  [[nodiscard]] bool is_series() const { return options_.time_column != TimeColumn::none; }
  [[nodiscard]] std::string label(std::size_t column) const { return heading_.describe(column); }

  /// The marker that the heading of an Esri ASCII grid names.
  [[nodiscard]] std::optional<double> no_data() const {
    for (const Row& row : rows_.heading) {
      if (row.cells.size() == 2 && lowercase(row[0]) == "nodata_value") return parse_real(row[1]);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<std::size_t> free_columns() const {
    std::vector<std::size_t> free;
    for (std::size_t column = 0; column < is_spare_.size(); ++column) {
      if (!is_spare_[column] && !census_.columns[column].is_empty() &&
          std::ranges::count(columns_, column) == 0)
        free.push_back(column);
    }
    return free;
  }

  void remark_on_rows(const Settings& settings) {
    const auto looks_numeric = [](std::string_view cell) {
      return is_number(cell) || is_number(cell.substr(0, 1));
    };
    if (!rows_.heading.empty() && rows_.heading.back().line != settings.line &&
        std::ranges::any_of(rows_.heading.back().cells, looks_numeric)) {
      remarks_.push_back(fmt::format("line {} is taken for a heading, and the numbers start on line {}",
                                     rows_.heading.back().line, rows_.sample[0].line));
    }
    remarks_.insert(remarks_.end(), census_.remarks.begin(), census_.remarks.end());
    if (rows_.dialect.commas_are_decimal)
      remarks_.emplace_back(
          "the heading names one column, so commas are decimal marks; if not, give --decimal point");
  }

  /// A column of words that ends early, and the columns after it that end no later.
  void set_aside_settings() {
    const std::vector<ColumnCensus>& all = census_.columns;
    for (std::size_t first = 0, end = 1; first < all.size(); first = end++) {
      const Index last_row = all[first].last_filled;
      if (!all[first].is_text() || last_row >= std::min(most_side_rows, census_.rows - 1)) continue;
      while (end < all.size() && all[end].last_filled <= last_row) ++end;
      if (end == first + 1) continue;
      std::fill(is_spare_.begin() + first, is_spare_.begin() + end, true);
      if (columns_.empty())
        remarks_.push_back(fmt::format("columns {} to {} are left out: they hold settings", first + 1, end));
    }
  }

  [[nodiscard]] DecimalMark find_decimal_mark() const {
    const DecimalMark usual = rows_.dialect.delimiter == ';' ? DecimalMark::comma : DecimalMark::point;
    return options_.decimal_mark.value_or(
        census_.decimal_mark(columns_).value_or(census_.decimal_mark(free_columns()).value_or(usual)));
  }

  void refuse_doubtful_marks() const {
    std::vector<std::size_t> witnesses = columns_;
    if (time_) witnesses.push_back(time_->source.cells[0].column);
    if (census_.decimal_mark(witnesses)) return;
    for (const std::size_t column : witnesses) {
      const Index doubtful = census_.columns[column].doubtful_row;
      if (doubtful < 0) continue;
      fail(ErrorCode::bad_file, "{} may have decimals or thousands; give --decimal comma or --decimal point",
           rows_.describe(doubtful, [&](const Row& row) { return describe_cell(heading_, row, column); }));
    }
  }

  void find_axis(const Settings& settings, DecimalMark mark) {
    const std::vector<std::size_t> free = free_columns();
    if (census_.rows < 2 || options_.time_columns == std::vector<std::string>{"none"}) return;
    if (options_.time_columns.empty() && free.size() + columns_.size() < 2) return;
    time_ = find_time(rows_, heading_, settings, free, mark, options_);
    if (!time_) return;
    TimeReader reader(time_->source, mark);
    rows_.visit([&](const Row& row) {
      reader.add(row);
      return true;
    });
    times_ = std::move(reader).finish();
    if (time_->is_guess && !looks_like_axis(times_.times)) return time_.reset();

    for (const TimeCell& cell : time_->source.cells) is_spare_[cell.column] = true;
    if (times_.unit.name.empty()) {
      remarks_.push_back(time_->describe(heading_) + " is left out: it numbers the rows");
    } else if (!time_->source.remark.empty() && options_.uneven_times != UnevenTimes::ignored) {
      remarks_.push_back(time_->describe(heading_) + " " + time_->source.remark);
    }
    for (const std::size_t column : time_->repeats) {
      is_spare_[column] = true;
      if (columns_.empty()) remarks_.push_back(label(column) + " is left out: it tells the time again");
    }
  }

  /// pandas and R number the rows in a first column without a name, and instruments in one such as "sample".
  [[nodiscard]] bool starts_with_row_numbers() const {
    if (!heading_.has_names() || !(heading_[0].name.empty() || time_) || free_columns().size() < 2)
      return false;
    std::optional<Index> next = parse_integer(rows_.sample[0][0]);
    bool are_numbered = next == 0 || next == 1;
    if (are_numbered)
      rows_.visit([&](const Row& row) { return are_numbered = parse_integer(row[0]) == (*next)++; });
    return are_numbered;
  }

  /// Leaves out dates, names, row numbers and empty columns. In a grid, those right of the margin are gaps.
  void choose_columns() {
    constexpr std::size_t most_remarks = 32;
    for (std::size_t column = 0; column < is_spare_.size(); ++column) {
      const ColumnCensus& found = census_.columns[column];
      const bool is_margin = columns_.empty() && heading_[column].name.empty();
      if (is_spare_[column]) continue;
      if (found.is_text()) {
        if (remarks_.size() >= most_remarks) continue;
        remarks_.push_back(rows_.describe(found.first_text, [&](const Row& row) {
          return fmt::format("{} is left out: it holds text, such as {} on line {}", label(column),
                             quote(row[column]), row.line);
        }));
      } else if (column == 0 && starts_with_row_numbers()) {
        remarks_.emplace_back("column 1 is left out: it numbers the rows");
      } else if (found.is_empty() && (is_margin || is_series() || !options_.allows_gaps)) {
        if (remarks_.size() < most_remarks)
          remarks_.push_back(fmt::format("{} is left out: it is empty", label(column)));
      } else {
        columns_.push_back(column);
      }
    }
    if (remarks_.size() >= most_remarks)
      remarks_.push_back(fmt::format("{} of the {} columns are read", columns_.size(), is_spare_.size()));
    if (columns_.empty()) fail(ErrorCode::bad_file, "none of its columns holds numbers");
  }

  /// An oscilloscope writes times for all of its screen, and values for what it has captured.
  RowRange rows_with_data() {
    RowRange range{census_.rows, 0};
    for (const std::size_t column : columns_) {
      range.first = std::min(range.first, census_.columns[column].first_filled);
      range.end = std::max(range.end, census_.columns[column].last_filled + 1);
    }
    if (!time_ || range.first < 0 || range.size() < 2 || range.size() == census_.rows)
      return {0, census_.rows};
    remarks_.push_back(
        fmt::format("rows with a time and no value are left out: {} at the start and {} at the end",
                    range.first, census_.rows - range.end));
    return range;
  }

  void lay_out(Dataset& data, RowRange range, const Settings& settings) {
    const TimeSource& source = time_->source;
    if (!times_.unit.name.empty()) data.table->time_column = static_cast<Index>(source.cells[0].column) + 1;
    data.axis_source = time_->describe(heading_);
    const std::string& name = heading_[source.cells[0].column].name;
    if (!time_unit(times_.unit.name)) data.axis.name = name.empty() ? "position" : name;
    const FrameNames names{
        [&](Index frame) {
          return rows_.describe(range.first + frame,
                                [](const Row& row) { return fmt::format("line {}", row.line); });
        },
        [&, place = data.axis_source](Index frame) {
          return rows_.describe(range.first + frame, [&](const Row& row) {
            return fmt::format("line {}, {}: {}", row.line, place, quote(source.text_in(row)));
          });
        }};
    if (times_.is_ambiguous) {
      const std::string doubt =
          names.time(0) + " may have its day or its month first; write the dates as 2024-01-31";
      if (options_.uneven_times == UnevenTimes::interpolated) throw Error(ErrorCode::bad_file, doubt);
      return data.remarks.push_back(doubt);
    }
    Times& times = times_.times;
    times.offsets.resize(range.end);
    times.offsets.erase(times.offsets.begin(), times.offsets.begin() + range.first);
    const AxisUnit stated = settings.unit.value_or(AxisUnit{"s"});
    if (settings.step && stated.name == times_.unit.name)
      times.stated_step = *settings.step * stated.scale / times_.unit.scale;
    // Numbers that count the rows are exact.
    if (times_.unit.name.empty()) times.digits = {};
    lay_on_axis(data, std::move(times), times_.unit, names, options_.uneven_times);
  }

  void take_stated_step(Dataset& data, const Settings& settings) const {
    data.axis_source = fmt::format("the setting on line {}", settings.line);
    const AxisUnit unit =
        options_.time_unit ? axis_unit(*options_.time_unit) : settings.unit.value_or(AxisUnit{"s"});
    set_step(data, *settings.step, settings.start, unit);
    data.axis.name = time_unit(unit.name) || unit.name.empty() ? "time" : "position";
    if (options_.uneven_times == UnevenTimes::ignored || unit.name.empty()) return;
    data.remarks.push_back(
        fmt::format("line {} sets the step, {:.6g} {}", settings.line, 1 / data.rate, unit.name));
  }

  const TableOptions& options_;
  Rows rows_;
  Census census_;
  Heading heading_;
  /// For each column, whether it holds the axis or settings.
  std::vector<bool> is_spare_;
  std::optional<TimeColumns> time_;
  TimeReader::Result times_;
  /// Those of the data.
  std::vector<std::size_t> columns_;
  std::vector<std::string> remarks_;
};

}  // namespace

Dataset decode_table(std::string text, const TableOptions& options) { return Table(text, options).read(); }

}  // namespace argand::io
