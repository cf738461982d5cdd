#pragma once

#include <string>

#include "io/array/raw.hpp"
#include "io/format.hpp"
#include "io/table/table.hpp"

namespace argand::io {

struct ReadOptions {
  TableOptions table{};
  /// Takes the file for samples of this kind, whatever it holds.
  std::optional<RawFormat> raw{};
  /// In hertz, in place of the file's own.
  std::optional<double> rate{};
  /// Takes two channels for the real and imaginary parts of one.
  bool is_iq = false;
  /// Leaves the integers of a picture or a sound as the file has them.
  bool is_stored = false;
};

/// An array, a picture, a sound or a table, recognised by its content; "-" is standard input. A format
/// with a decoder is read as it is asked for, and the others at once. Each call throws an `Error` that names
/// the file if it is missing, empty, cut off, damaged or foreign, or holds no numbers.
class Input {
 public:
  explicit Input(const std::string& path, const ReadOptions& options = {});
  Input(Input&&) noexcept;
  ~Input();

  /// The name for messages: in quotes, or "standard input".
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const FileFormat& format() const { return *format_; }
  [[nodiscard]] const Shape& shape() const { return shape_; }
  /// For its type and meaning. It holds the numbers too, unless the file is read in blocks.
  [[nodiscard]] const Dataset& header() const { return *data_; }

  /// Makes a series of a table or an array that has a single row.
  void take_row_as_series();

  /// `count` indices of the first axis.
  [[nodiscard]] Dataset rows(Index first, Index count);
  /// Moves the numbers out; after it, only the name, the shape and the header's type and meaning remain.
  [[nodiscard]] Dataset whole();

 private:
  void open(const FileToRead& source);
  /// What the options change in all that is read.
  [[nodiscard]] Dataset adjusted(Dataset data) const;

  std::string name_;
  ReadOptions options_;
  const FileFormat* format_ = nullptr;
  Shape shape_;
  std::unique_ptr<InputFile> file_;
  std::optional<Decoder> decoder_;
  /// All of the file, or with a decoder none of its rows.
  std::optional<Dataset> data_;
};

Dataset read(const std::string& path, const ReadOptions& options = {});

/// The same for a picture whose stored bytes matter, with the texts that argand has put into it.
Dataset read_lossless_picture(const std::string& path, Annotations& text);

}  // namespace argand::io
