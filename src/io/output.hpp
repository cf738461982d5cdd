#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "base/file.hpp"
#include "io/dataset.hpp"
#include "io/image/png.hpp"
#include "io/samples.hpp"
#include "io/sound/sound.hpp"

namespace argand::io {

enum class FileType { npy, csv, png, jpeg, wav, flac, svg };

/// By the extension, in either case.
std::optional<FileType> file_type_of(std::string name);

/// A result on its way to a file, whose extension picks its type. Make it before the work, so that a name
/// which cannot be written fails at once. Until it is finished, an older file of that name stays as it is.
class Output {
 public:
  /// `bit_depth` is that of a picture or a sound. By default it is the data's own, or else 8 and 16.
  Output(const std::string& path, std::initializer_list<FileType> allowed, std::optional<int> bit_depth = {});

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] FileType type() const { return type_; }
  [[nodiscard]] Medium medium() const;

  /// Throws `Error` if this type of file cannot hold that shape.
  void check_shape(const Shape& shape, bool complex = false) const;

  /// Writes and closes the file. A picture takes bytes as they are, 16-bit samples, or floats in 0..1; a
  /// sound takes floats in -1..1 and their `rate`. Of complex numbers both take the real part, and refuse a
  /// significant imaginary one. Returns the number of samples that were clipped.
  Index write(const Dataset& data, const PngText& text = {});

  /// The same in blocks of the first axis, each with one type and meaning. Only a picture is held whole.
  void start(const Shape& shape, bool complex);
  void append(const Dataset& rows);
  Index finish();

  /// Writes and closes a file of another making.
  void write_text(std::string_view text);

  /// Of the picture or sound so far.
  [[nodiscard]] const SampleTally& tally() const { return tally_; }

 private:
  [[nodiscard]] int bit_depth_for(const Dataset& data) const;
  void append_picture(const Dataset& rows);
  void append_sound(const Dataset& rows);
  void write_picture(const Dataset& samples, const PngText& text);

  std::string path_;
  FileType type_;
  std::optional<int> bit_depth_;
  std::optional<OutputFile> file_;
  Shape shape_;
  Index rows_done_ = 0;
  SampleTally tally_;
  std::optional<Dataset> picture_;
  std::optional<SoundWriter> sound_;
};

}  // namespace argand::io
