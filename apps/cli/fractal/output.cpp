#include "cli/fractal/output.hpp"

#include "argand/detail/fractal_workload.hpp"
#include "cli/shell/common.hpp"
#include "fractal/colour/picture.hpp"

namespace argand::cli {
namespace {

using io::FileKind;

/// Enough to keep every processor busy, in a few dozen megabytes.
constexpr Index samples_per_band = 1 << 21;

io::Formats fractal_formats() {
  return io::formats_of({FileKind::picture, FileKind::array, FileKind::video, FileKind::scene});
}

const io::FileFormat& type_of(const std::string& path) {
  return path == "-" ? *io::formats_of({FileKind::video}).front()
                     : io::output_format(path, fractal_formats());
}

template <class T>
Bytes bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()};
}

fractal::Content content_for(const io::SceneFile& file, const OutputFormat& format) {
  if (format.type.kind == FileKind::array)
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
  if (bits != 8 && !type.has_bit_depth(bits)) {
    wrong_usage("the bit depth cannot be {}: {}, and the other outputs have no choice", bits,
                io::bit_depth_choices(fractal_formats()));
  }
}

void OutputFormat::check_size(const fractal::Scene& scene) const {
  if (type.check_size != nullptr) type.check_size(scene.height, scene.width);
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
  io::Annotations text;
  if (!scene.empty()) text.emplace(io::scene_keyword, scene);
  file.write([&](OutputFile& out) { format.type.write_rows(out, rows, text, format.threads); });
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
  const io::Annotations none;
  io::SampleTally tally;
  const std::unique_ptr<io::Encoder> encoder =
      format_.type.encoder({format_.type, file, shape, 0, none, tally});
  while (next_row_ < scene.height) {
    const Index rows_before = next_row_ * scene.supersample;
    const fractal::Field band = next_band();
    Shape part = shape;
    part[0] = next_row_ * scene.supersample - rows_before;
    io::Dataset rows(part, number);
    if (format_.field == FieldKind::counts) {
      std::ranges::copy(band.counts(), rows.span<std::int32_t>().begin());
    } else if (format_.field != FieldKind::all) {
      std::ranges::copy(format_.field == FieldKind::smooth ? band.smooth() : band.distance(),
                        rows.span<float>().begin());
    } else {
      const std::span<float> mixed = rows.span<float>();
      for (std::size_t channel = 0; const auto values : {band.smooth(), band.distance(), band.direction()}) {
        for (std::size_t i = 0; i < values.size(); ++i) mixed[3 * i + channel] = values[i];
        ++channel;
      }
    }
    encoder->append(rows, rows_before);
  }
  encoder->finish();
}

void Drawing::save(NamedFile& file) {
  if (format_.type.kind == FileKind::array) {
    file.write([&](OutputFile& out) { write_field(out); });
  } else {
    const io::RowSource rows = picture_rows();
    write_picture(file, format_, rows, io::encode_scene(file_));
  }
  file.commit();
}

}  // namespace argand::cli
