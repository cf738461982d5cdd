#include "io/scene/drawing.hpp"

#include <utility>

#include "fractal/colour/picture.hpp"
#include "io/samples.hpp"

namespace argand::io {
namespace {

/// Enough to keep every processor busy, in a few dozen megabytes.
constexpr Index samples_per_band = 1 << 21;

}  // namespace

fractal::Scene scene_to_render(const SceneFile& file) {
  fractal::Scene scene = file.scene;
  if (!scene.iterations) scene.iterations = file.fitted.iterations;
  return scene;
}

fractal::Content content_for(fractal::Shading shading) {
  switch (shading) {
    case fractal::Shading::flat:
      return fractal::Content::smooth;
    case fractal::Shading::distance:
    case fractal::Shading::slope:
      return fractal::Content::distance;
  }
  __builtin_unreachable();
}

RowSource rows_of_bands(Index width, Index height, int bits, std::function<fractal::Picture()> next_band) {
  return {height, width, 3, bits,
          [bits, next_band = std::move(next_band), band = std::optional<fractal::Picture>(),
           bytes = std::vector<std::uint8_t>()]() mutable {
            band.reset();
            band = next_band();
            if (bits == 16)
              return Bytes(reinterpret_cast<const std::uint8_t*>(band->rgb16().data()),
                           band->rgb16().size_bytes());
            bytes.resize(band->rgb16().size());
            std::ranges::transform(band->rgb16(), bytes.begin(),
                                   [](std::uint16_t value) { return fractal::to_byte(value); });
            return Bytes(bytes);
          }};
}

Drawing::Drawing(const Device& device, SceneFile file, const fractal::RenderOptions& options)
    : file_(std::move(file)), renderer_(device, scene_to_render(file_), options) {
  const fractal::Scene& scene = renderer_.scene();
  file_.scene.center = scene.center;
  file_.scene.radius = scene.radius;
  if (!file_.scene.iterations) file_.fitted.iterations = scene.iterations;
}

fractal::Field Drawing::next_band() {
  if (waiting_) return *std::exchange(waiting_, std::nullopt);
  const fractal::Scene& scene = renderer_.scene();
  const Index per_row = scene.width * scene.supersample * scene.supersample;
  const Index count = std::min(divide_up(samples_per_band, per_row), scene.height - next_row_);
  return renderer_.rows(std::exchange(next_row_, next_row_ + count), count);
}

void Drawing::survey_levels() {
  if (!file_.colors.levels && !file_.fitted.levels) file_.fitted.levels = renderer_.rows(0, 1).levels();
}

RowSource Drawing::picture_rows(int bits, int threads) {
  fractal::ColorOptions colors = file_.colors;
  colors.threads = threads;
  if (!colors.levels) {
    if (!file_.fitted.levels) file_.fitted.levels = waiting_.emplace(next_band()).levels();
    colors.levels = file_.fitted.levels;
  }
  return rows_of_bands(file_.scene.width, file_.scene.height, bits,
                       [this, colors] { return fractal::colorize(next_band(), file_.palette, colors); });
}

void Drawing::write_field(OutputFile& file, const FileFormat& format, FieldKind kind) {
  const fractal::Scene& scene = renderer_.scene();
  Shape shape{scene.height * scene.supersample, scene.width * scene.supersample};
  if (kind == FieldKind::all) shape.push_back(3);
  const Annotations none;
  SampleTally tally;
  const std::unique_ptr<Encoder> encoder = format.encoder({format, file, shape, 0, none, tally});
  while (next_row_ < scene.height) {
    const Index rows_before = next_row_ * scene.supersample;
    const fractal::Field band = next_band();
    encoder->append(field_array(band, next_row_ * scene.supersample - rows_before, shape[1], kind),
                    rows_before);
  }
  encoder->finish();
}

}  // namespace argand::io
