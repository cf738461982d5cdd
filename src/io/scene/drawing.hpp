// A scene file on its way to pixels or to a field, a band of rows at a time, so that neither need be whole in
// memory.
#pragma once

#include "io/format.hpp"
#include "io/image/row_source.hpp"
#include "io/scene/field.hpp"

namespace argand::io {

/// The file's scene, with the fitted iterations if it has none of its own.
fractal::Scene scene_to_render(const SceneFile& file);

/// What must be rendered for a picture with that shading.
fractal::Content content_for(fractal::Shading shading);

/// Gives the rows of a picture that comes in bands, with 8 or 16 bits.
RowSource rows_of_bands(Index width, Index height, int bits, std::function<fractal::Picture()> next_band);

/// One scene on a device, rendered once, as its rows are asked for.
class Drawing {
 public:
  Drawing(const Device& device, SceneFile file, const fractal::RenderOptions& options);

  /// Fits the levels to a survey now, unless the file has them. Otherwise a picture of one band gets those of
  /// its own samples.
  void survey_levels();

  /// The drawing must outlive the source. 0 threads means one for each processor.
  RowSource picture_rows(int bits, int threads);

  /// `format` is one for arrays.
  void write_field(OutputFile& file, const FileFormat& format, FieldKind kind);

  /// With the view that was chosen and what was fitted to it so far, so that it draws this very picture
  /// again.
  [[nodiscard]] const SceneFile& file() const { return file_; }
  [[nodiscard]] const fractal::Renderer& renderer() const { return renderer_; }

 private:
  fractal::Field next_band();

  SceneFile file_;
  fractal::Renderer renderer_;
  Index next_row_ = 0;
  /// The first band, which is rendered early for its levels.
  std::optional<fractal::Field> waiting_;
};

}  // namespace argand::io
