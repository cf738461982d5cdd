#include "cli/fractal/output.hpp"

#include "argand/detail/fractal_workload.hpp"
#include "base/text.hpp"
#include "cli/shell/common.hpp"
#include "fractal/colour/picture.hpp"
#include "io/array/npy.hpp"
#include "io/image/jpeg.hpp"
#include "io/parsing.hpp"

namespace argand::cli {
namespace {

using Type = OutputFormat::Type;

/// Enough to keep every processor busy, in a few dozen megabytes.
constexpr Index samples_per_band = 1 << 21;

Type type_of(const std::string& path) {
  const std::string name = lowercase(path);
  if (name == "-" || name.ends_with(".y4m")) return Type::y4m;
  if (name.ends_with(".toml")) return Type::scene;
  const std::optional<io::FileType> type = io::file_type_of(path);
  if (type == io::FileType::png) return Type::png;
  if (type == io::FileType::jpeg) return Type::jpeg;
  if (type == io::FileType::npy) return Type::npy;
  wrong_usage("the name of the output must end in .png, .jpg, .npy, .y4m or .toml, and '{}' does not", path);
}

template <class T>
Bytes bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()};
}

fractal::Content content_for(const io::SceneFile& file, const OutputFormat& format) {
  if (format.type == Type::npy)
    return static_cast<fractal::Content>(std::min(format.field, FieldKind::distance));
  return file.colors.shading == fractal::Shading::flat ? fractal::Content::smooth
                                                       : fractal::Content::distance;
}

fractal::Scene with_iterations(const io::SceneFile& file) {
  fractal::Scene scene = file.scene;
  if (!scene.iterations) scene.iterations = file.fitted.iterations;
  return scene;
}

}  // namespace

OutputFormat::OutputFormat(const Arguments& arguments)
    : type(type_of(*arguments.text("--output"))),
      bits(arguments.integer("--bit-depth", 1).value_or(8)),
      field(static_cast<FieldKind>(
          arguments.choice("--field", {"counts", "smooth", "distance", "all"}).value_or(0))),
      threads(thread_limit(arguments)) {
  if (bits != 8 && !(bits == 16 && type == Type::png)) {
    wrong_usage("the bit depth cannot be {}: a PNG has 8 or 16, and the other outputs have no choice", bits);
  }
}

void OutputFormat::check_size(const fractal::Scene& scene) const {
  if (type == Type::jpeg) io::check_jpeg_size(scene.height, scene.width);
  // A frame of a video is whole in memory, and no codec goes past this.
  if (constexpr Index max_side = 16384; type == Type::y4m && std::max(scene.width, scene.height) > max_side) {
    wrong_usage("the sides of a video are at most {}; write numbered PNG frames", max_side);
  }
}

Workload workload_of(const io::SceneFile& file) {
  return fractal::detail::workload_of(with_iterations(file), std::max<Index>(file.motion.frames, 1));
}

NamedFile::NamedFile(std::string path) : path_(std::move(path)) {
  naming([&] { file_.emplace(path_); });
}

void NamedFile::write(const std::function<void(OutputFile&)>& writer) {
  naming([&] { writer(*file_); });
}

void NamedFile::commit() {
  naming([&] { file_->commit(); });
}

void NamedFile::naming(const std::function<void()>& action) const {
  try {
    action();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::io) throw;  // The rendering inside failed, and not the file.
    fail(error.code(), "cannot write '{}': {}", path_, error.what());
  }
}

io::RowSource rows_of_bands(Index width, Index height, int bits,
                            std::function<fractal::Picture()> next_band) {
  return {height, width, 3, bits,
          [bits, next_band = std::move(next_band), band = std::optional<fractal::Picture>(),
           bytes = std::vector<std::uint8_t>()]() mutable {
            band.reset();
            band = next_band();
            if (bits == 16) return bytes_of(band->rgb16());
            bytes.resize(band->rgb16().size());
            std::ranges::transform(band->rgb16(), bytes.begin(),
                                   [](std::uint16_t value) { return fractal::to_byte(value); });
            return Bytes(bytes);
          }};
}

void write_picture(NamedFile& file, const OutputFormat& format, const io::RowSource& rows,
                   const std::string& scene) {
  io::PngText text;
  if (!scene.empty()) text.emplace(io::scene_keyword, scene);
  file.write([&](OutputFile& out) {
    format.type == Type::png ? io::write_png(out, rows, text, format.threads)
                             : io::write_jpeg(out, rows, scene);
  });
}

Drawing::Drawing(const Device& device, io::SceneFile file, const OutputFormat& format,
                 fractal::Precision precision, const fractal::ProgressCallback& progress)
    : file_(std::move(file)),
      format_(format),
      renderer_(device, with_iterations(file_), {content_for(file_, format), precision, progress}) {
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

io::RowSource Drawing::picture_rows() {
  fractal::ColorOptions colors = file_.colors;
  colors.threads = format_.threads;
  if (!colors.levels) {
    if (!file_.fitted.levels) file_.fitted.levels = waiting_.emplace(next_band()).levels();
    colors.levels = file_.fitted.levels;
  }
  return rows_of_bands(file_.scene.width, file_.scene.height, format_.bits,
                       [this, colors] { return fractal::colorize(next_band(), file_.palette, colors); });
}

void Drawing::write_field(OutputFile& file) {
  const fractal::Scene& scene = renderer_.scene();
  Shape shape{scene.height * scene.supersample, scene.width * scene.supersample};
  if (format_.field == FieldKind::all) shape.push_back(3);
  const io::Number number =
      format_.field == FieldKind::counts ? io::number_of<std::int32_t> : io::number_of<float>;
  file.write(io::as_bytes(io::npy_header(shape, number, false)));
  std::vector<float> mixed;
  while (next_row_ < scene.height) {
    const fractal::Field band = next_band();
    if (format_.field == FieldKind::counts) {
      file.write(bytes_of(band.counts()));
    } else if (format_.field != FieldKind::all) {
      file.write(bytes_of(format_.field == FieldKind::smooth ? band.smooth() : band.distance()));
    } else {
      mixed.resize(3 * band.counts().size());
      for (std::size_t channel = 0; const auto values : {band.smooth(), band.distance(), band.direction()}) {
        for (std::size_t i = 0; i < values.size(); ++i) mixed[3 * i + channel] = values[i];
        ++channel;
      }
      file.write(bytes_of<float>(mixed));
    }
  }
}

void Drawing::save(NamedFile& file) {
  if (format_.type == Type::npy) {
    file.write([&](OutputFile& out) { write_field(out); });
  } else {
    const io::RowSource rows = picture_rows();
    write_picture(file, format_, rows, io::encode_scene(file_));
  }
  file.commit();
}

}  // namespace argand::cli
