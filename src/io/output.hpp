#pragma once

#include <optional>
#include <string>

#include "argand/error.hpp"
#include "io/format.hpp"
#include "io/samples.hpp"

namespace argand::io {

/// A result on its way to a file, whose extension picks its format. Make it before the work, so that a name
/// which cannot be written fails at once. Until it is finished, an older file of that name stays as it is.
class Output {
 public:
  /// `bit_depth` is that of a picture or a sound. By default it is the format's usual one, or the data's own
  /// if that is deeper. A result that `must_rescale` is held whole, and goes through `rescale`.
  Output(const std::string& path, const Formats& allowed, std::optional<int> bit_depth = {},
         bool must_rescale = false);
  ~Output();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] FileKind kind() const { return format_.kind; }
  /// What the axes of a result are taken to mean.
  [[nodiscard]] Medium medium() const;

  /// The values that became the ends of the range, once a rescaled result is written.
  [[nodiscard]] const std::optional<std::pair<double, double>>& rescaled_span() const {
    return rescaled_span_;
  }

  /// Throws `Error` if the format cannot hold that shape.
  void check_shape(const Shape& shape, bool complex = false) const;

  /// Writes and closes the file. A picture takes bytes as they are, 16-bit samples, or floats in 0..1; a
  /// sound takes floats in -1..1 and their `rate`. Of complex numbers both take the real part, and refuse a
  /// significant imaginary one. Returns the number of samples that were clipped.
  Index write(const Dataset& data, const Annotations& annotations = {});

  /// The same in blocks of the first axis, each with one type and meaning. Only a picture is held whole.
  void start(const Shape& shape, bool complex);
  void append(const Dataset& rows);
  Index finish();

  /// Writes and closes a file of another making.
  void write_text(std::string_view text);

  /// Of the picture or sound so far.
  [[nodiscard]] const SampleTally& tally() const { return tally_; }

 private:
  void encode(const Dataset& rows, Index rows_before);
  [[nodiscard]] int bit_depth_for(const Dataset& data) const;
  [[noreturn]] void fail_naming_file(const Error& cause) const;

  std::string path_;
  const FileFormat& format_;
  std::optional<int> bit_depth_;
  std::optional<OutputFile> file_;
  Shape shape_;
  Annotations annotations_;
  Index rows_done_ = 0;
  SampleTally tally_;
  bool must_rescale_;
  std::optional<Dataset> held_;
  std::optional<std::pair<double, double>> rescaled_span_;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace argand::io
