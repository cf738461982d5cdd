#include "cli/fractal/output.hpp"

#include "argand/detail/fractal_workload.hpp"
#include "cli/shell/device.hpp"

namespace argand::cli {
namespace {

using io::FileKind;

io::Formats fractal_formats() {
  return io::formats_of({FileKind::picture, FileKind::array, FileKind::video, FileKind::scene});
}

const io::FileFormat& type_of(const std::string& path) {
  return path == "-" ? *io::formats_of({FileKind::video}).front()
                     : io::output_format(path, fractal_formats());
}

}  // namespace

OutputFormat::OutputFormat(const Arguments& arguments)
    : type(type_of(arguments[output_option])),
      bits(arguments[bit_depth_option].value_or(8)),
      field(arguments[field_option]),
      threads(arguments[threads_option]) {
  if (bits != 8 && !type.has_bit_depth(bits)) {
    wrong_usage("the bit depth cannot be {}: {}, and the other outputs have no choice", bits,
                io::bit_depth_choices(fractal_formats()));
  }
}

void OutputFormat::check_size(const fractal::Scene& scene) const {
  if (type.check_size != nullptr) type.check_size(scene.height, scene.width);
}

Workload workload_of(const io::SceneFile& file) {
  return fractal::detail::workload_of(io::scene_to_render(file), std::max<Index>(file.motion.frames, 1));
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

void write_picture(NamedFile& file, const OutputFormat& format, const io::RowSource& rows,
                   const std::string& scene) {
  io::Annotations text;
  if (!scene.empty()) text.emplace(io::scene_keyword, scene);
  file.write([&](OutputFile& out) { format.type.write_rows(out, rows, text, format.threads); });
}

io::Drawing start_drawing(const Device& device, io::SceneFile file, const OutputFormat& format,
                          fractal::Precision precision, const fractal::ProgressCallback& progress) {
  const fractal::Content content = format.type.kind == FileKind::array ? io::content_for(format.field)
                                                                       : io::content_for(file.colors.shading);
  return {device, std::move(file), {content, precision, progress}};
}

void save_drawing(io::Drawing& drawing, const OutputFormat& format, NamedFile& file) {
  if (format.type.kind == FileKind::array) {
    file.write([&](OutputFile& out) { drawing.write_field(out, format.type, format.field); });
  } else {
    const io::RowSource rows = drawing.picture_rows(format.bits, format.threads);
    write_picture(file, format, rows, io::encode_scene(drawing.file()));
  }
  file.commit();
}

}  // namespace argand::cli
