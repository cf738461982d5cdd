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
  /// In place of the file's own.
  std::optional<double> rate{};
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
  [[nodiscard]] const Shape& shape() const { return decoder_ ? decoder_->shape : data_->shape(); }
  /// For its type and meaning. It holds the numbers too, unless the file is read in blocks.
  [[nodiscard]] const Dataset& header() const { return *data_; }

  /// `count` indices of the first axis.
  [[nodiscard]] Dataset rows(Index first, Index count);
  /// Moves the numbers out; after it, only the name and the header's type and meaning remain.
  [[nodiscard]] Dataset whole();

 private:
  void open(const FileToRead& source);

  std::string name_;
  std::unique_ptr<InputFile> file_;
  std::optional<Decoder> decoder_;
  /// All of the file, or with a decoder none of its rows.
  std::optional<Dataset> data_;
};

Dataset read(const std::string& path, const ReadOptions& options = {});

/// The same for a file that must be a PNG.
Dataset read_png(const std::string& path, Annotations& text);

}  // namespace argand::io
