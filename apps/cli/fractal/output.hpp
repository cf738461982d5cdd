// Fractals on their way to files, a band of rows at a time.
#pragma once

#include "argand/detail/workload.hpp"
#include "cli/shell/command.hpp"
#include "io/image/row_source.hpp"
#include "io/output.hpp"
#include "io/scene/scene.hpp"

namespace argand::cli {

/// What `--field` names: the contents in their order, and then all but the counts together.
enum class FieldKind { counts, smooth, distance, all };

/// What the options say of an output, apart from its name.
struct OutputFormat {
  /// Throws `Error` for a name of no such type, and for options that do not go with the type.
  explicit OutputFormat(const Arguments& arguments);

  /// Throws `Error` if this type of file cannot hold the scene.
  void check_size(const fractal::Scene& scene) const;

  const io::FileFormat& type;
  int bits;
  FieldKind field;
  int threads;
};

/// For `auto`. It asks for f64, so that the choice of a device never costs depth.
Workload workload_of(const io::SceneFile& file);

/// A file that appears whole or not at all, and whose errors name it. Make it before the work, so that a name
/// which cannot be written fails at once.
class NamedFile {
 public:
  explicit NamedFile(std::string path);

  void write(const std::function<void(OutputFile&)>& writer);
  void commit();

 private:
  void naming(const std::function<void()>& action) const;

  std::string path_;
  std::optional<OutputFile> file_;
};

/// Gives the rows of a picture that comes in bands, with 8 or 16 bits.
io::RowSource rows_of_bands(Index width, Index height, int bits, std::function<fractal::Picture()> next_band);

/// A PNG or JPEG file. It keeps `scene`, unless that is empty.
void write_picture(NamedFile& file, const OutputFormat& format, const io::RowSource& rows,
                   const std::string& scene);

/// One scene on a device, rendered as its rows are asked for.
class Drawing {
 public:
  Drawing(const Device& device, io::SceneFile file, const OutputFormat& format, fractal::Precision precision,
          const fractal::ProgressCallback& progress);

  /// Writes a picture or a field, and commits it.
  void save(NamedFile& file);

  /// For a video.
  io::RowSource picture_rows();

  [[nodiscard]] const fractal::Renderer& renderer() const { return renderer_; }

 private:
  fractal::Field next_band();
  void write_field(OutputFile& file);

  io::SceneFile file_;
  OutputFormat format_;
  fractal::Renderer renderer_;
  Index next_row_ = 0;
  /// The first band, which is rendered early for its levels.
  std::optional<fractal::Field> waiting_;
};

}  // namespace argand::cli
