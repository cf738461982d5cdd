#include "io/table/csv.hpp"

#include <iterator>
#include <string>

#include "io/encoding.hpp"
#include "io/input.hpp"
#include "io/parsing.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

/// A name stays one cell, and a spreadsheet takes it for text and not for a formula.
std::string as_cell(std::string name) {
  if (name.find_first_of("=+-@\t") == 0) name.insert(0, 1, '\'');
  if (name.find_first_of(",;\"\t") == std::string::npos) return name;
  std::string quoted = "\"";
  for (const char letter : name) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string heading_of(const Dataset& data, std::size_t width) {
  std::vector<std::string> names;
  if (data.start) names.push_back(as_cell(data.axis.label()));
  if (data.is_complex()) {
    names.insert(names.end(), {"real", "imag"});
  } else if (data.columns.size() == width) {
    for (const Column& column : data.columns) names.push_back(as_cell(column.label()));
  } else if (data.shape().size() == 1) {
    names.emplace_back("value");
  } else if (data.start) {
    for (std::size_t column = 0; column < width; ++column)
      names.push_back(fmt::format("channel {}", column + 1));
  }
  return names.empty() ? "" : join_texts(names, ",") + '\n';
}

class CsvEncoder final : public Encoder {
 public:
  explicit CsvEncoder(const FileToWrite& target) : file_(target.file) {}

  void append(const Dataset& rows, Index rows_before) override {
    write_csv(
        rows, [&](std::string_view piece) { file_.write(as_bytes(piece)); }, rows_before);
  }

 private:
  OutputFile& file_;
};

}  // namespace

void write_csv(const Dataset& data, const std::function<void(std::string_view)>& sink, Index rows_before) {
  constexpr std::size_t piece_bytes = 1 << 16;
  const std::size_t width = data.shape().size() == 2 ? data.shape()[1] : data.is_complex() ? 2 : 1;
  std::string text = rows_before == 0 ? heading_of(data, width) : "";
  with_reals(data, [&](auto numbers) {
    for (Index row = 0; row < data.shape()[0]; ++row) {
      if (data.start) {
        fmt::format_to(std::back_inserter(text), "{:.15g},",
                       *data.start + static_cast<double>(rows_before + row) / data.rate);
      }
      for (const auto number : numbers.subspan(row * width, width)) {
        char digits[32];  // A double takes at most 24.
        text.append(digits, fmt::format_to(digits, "{}", number) - digits) += ',';
      }
      text.back() = '\n';
      if (text.size() < piece_bytes) continue;
      sink(text);
      text.clear();
    }
  });
  sink(text);
}

extern constinit const FileFormat csv_format{
    .name = "text",
    .kind = FileKind::table,
    .extensions = {".csv"},
    .recognises =
        [](const FileToRead& file) {
          // These sound files start with a page of text.
          return is_text(file.bytes) && !has_text_at(file.bytes, 0, "NIST_1A") &&
                 !has_text_at(file.bytes, 0, "PVF1");
        },
    .read =
        [](const FileToRead& file) {
          std::string text = decode_text(file.bytes);
          if (file.owner != nullptr) file.owner->release_pages();
          return decode_table(std::move(text), file.options.table);
        },
    .is_listed = false,
    .has_names = true,
    .encoder = make_encoder<CsvEncoder>,
    .holds = [](const Shape& shape,
                bool complex) { return shape.size() == 1 || (shape.size() == 2 && !complex); },
    .shape_rule = "a table has one axis, or two of real numbers; write it to .npy",
};

}  // namespace argand::io
