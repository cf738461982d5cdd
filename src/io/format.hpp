// The table of file formats. Reading, writing, help texts and messages all follow from it, so a new format is
// a file that defines its `FileFormat`, and a row in format.cpp.
#pragma once

#include <array>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.hpp"
#include "io/dataset.hpp"

namespace argand::io {

struct ReadOptions;
struct RowSource;
struct SampleTally;
struct FileFormat;

/// What a format is for. Programs ask for kinds, and so take up a new format without naming it.
enum class FileKind {
  array,    ///< Numbers of any shape, as they are.
  table,    ///< Columns with names.
  picture,  ///< Pixels, from 0 to 1.
  raster,   ///< Pixels of any value, and stacks of them.
  sound,    ///< Frames, from -1 to 1, and their rate.
  drawing,  ///< The lines and text of a plot.
  video,    ///< A stream of pictures.
  scene,    ///< The settings of a fractal.
};

/// A file to be read. Its bytes outlive a `Decoder` of them.
struct FileToRead {
  Bytes bytes;
  /// "-" for standard input.
  std::string_view path;
  const ReadOptions& options;
  /// If there is one, a reader that has copied the bytes lets it release them.
  const InputFile* owner = nullptr;
};

/// A file to be written. What it refers to outlives its `Encoder`.
struct FileToWrite {
  const FileFormat& format;
  OutputFile& file;
  /// Of the whole result.
  const Shape& shape;
  /// One of the format's, or 0 if it has none.
  int bit_depth;
  const Annotations& annotations;
  /// For the conversions of io/samples.hpp.
  SampleTally& tally;
};

/// Writes a result in blocks of its first axis, each with one type and meaning.
class Encoder {
 public:
  virtual ~Encoder() = default;

  virtual void append(const Dataset& rows, Index rows_before) = 0;
  virtual void finish() {}
};

template <class Derived>
std::unique_ptr<Encoder> make_encoder(const FileToWrite& target) {
  return std::unique_ptr<Encoder>(new Derived(target));
}

/// Its functions throw an `Error` that gives the cause alone; their callers add the file's name.
struct FileFormat {
  [[nodiscard]] bool has_bit_depth(int bits) const;

  /// For messages: "PNG".
  std::string_view name;
  FileKind kind;
  /// Those that choose it for an output, in lower case. Listings show the first. Empty if it is only read.
  std::array<std::string_view, 2> extensions{};

  /// Null if `Input` does not read it. Otherwise one of the next two is set.
  bool (*recognises)(const FileToRead&) = nullptr;
  /// Reads all of it at once.
  Dataset (*read)(const FileToRead&) = nullptr;
  /// Reads it in blocks, so that it may be larger than the memory.
  Decoder (*decoder)(const FileToRead&) = nullptr;
  /// Whether `readable_formats` names it.
  bool is_listed = true;
  /// Whether the options choose among its columns or arrays by name.
  bool has_names = false;

  /// Null for a drawing, a video or a scene, which are not made of a `Dataset`.
  std::unique_ptr<Encoder> (*encoder)(const FileToWrite&) = nullptr;
  /// Null if it holds any shape.
  bool (*holds)(const Shape& shape, bool complex) = nullptr;
  /// The same for people: "a PNG has rows, columns and up to 4 channels".
  std::string_view shape_rule{};
  /// They rise, and zeros fill the rest.
  std::array<int, 4> bit_depths{};
  /// The depth of a result whose input was no deeper.
  int usual_bit_depth = 0;
  /// Of a raster: whether 8 and 16 bits are integers, so that the levels of a picture can stay as they were.
  bool holds_levels = false;

  /// Of a picture: writes 8- or 16-bit rows as they are made. 0 threads means one for each processor.
  void (*write_rows)(OutputFile&, const RowSource&, const Annotations&, int threads) = nullptr;
  /// Of a picture or a video whose sides have a limit: throws `Error` if these are past it.
  void (*check_size)(Index rows, Index columns) = nullptr;
  /// Of a picture: whether a file that `write_rows` began is there to its end, with that bit depth.
  bool (*is_whole)(Bytes, int bit_depth) = nullptr;
  /// Whether it changes the samples that it is given.
  bool is_lossy = false;
};

using Formats = std::vector<const FileFormat*>;

/// The whole table.
std::span<const FileFormat* const> all_formats();

/// The format that a file's content shows, or null.
const FileFormat* recognise(const FileToRead& file);

/// ".npy, PNG, JPEG or Ogg": what is read, beside tables and bare samples.
std::string readable_formats();

/// The formats that can be written, kind by kind.
Formats formats_of(std::initializer_list<FileKind> kinds);

/// ".png, .jpg or .npy".
std::string extensions_of(const Formats& formats);

/// By the extension, in either case; null if it is none of the table's.
const FileFormat* format_named(std::string_view path);

/// The same among `allowed`. Throws `Error`, which lists their extensions, if it is none of them.
const FileFormat& output_format(std::string_view path, const Formats& allowed);

/// "a PNG has 8 or 16".
std::string bit_depth_rule(const FileFormat& format);

/// The rules of those formats that leave a choice, with semicolons between them.
std::string bit_depth_choices(const Formats& formats);

}  // namespace argand::io
