#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "base/file.hpp"
#include "io/dataset.hpp"
#include "io/png.hpp"

namespace argand::io {

enum class FileType { npy, csv, png, jpeg, wav };

/// By the extension, in either case.
std::optional<FileType> file_type_of(std::string name);

/// A result on its way to a file, whose extension picks its type. Make it before the work, so that a name
/// which cannot be written fails at once. Until `write` succeeds, an older file of that name stays as it is.
class Output {
 public:
  /// `bit_depth` is that of a PNG or WAV file; without it they have 8 and 16 bits.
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

 private:
  Index write_picture(const Dataset& data, const PngText& text);
  Index write_sound(const Dataset& data);

  std::string path_;
  FileType type_;
  int bit_depth_;
  std::optional<OutputFile> file_;
};

}  // namespace argand::io
