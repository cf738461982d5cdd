#include <cmath>

#include "cli/fractal/jobs.hpp"
#include "cli/shell/common.hpp"
#include "cli/shell/console.hpp"

namespace argand::cli {
namespace {

/// The arrays of `fractal::Samples`, from a field of any kind.
struct Planes {
  Planes(const io::Dataset& field, FieldKind kind) {
    const io::Dataset floats = field.converted<float>(false);
    const std::span<const float> values = floats.span<float>();
    if (kind == FieldKind::all) {
      for (std::size_t i = 0; i < values.size(); i += 3) {
        smooth.push_back(values[i]);
        distance.push_back(values[i + 1]);
        direction.push_back(values[i + 2]);
      }
      return;
    }
    smooth.assign(values.begin(), values.end());
    if (kind == FieldKind::counts)
      std::ranges::replace_if(
          smooth, [](float count) { return count < 0; }, NAN);
    if (kind != FieldKind::distance) return;
    // Like counts, this grows from about 0 far away, and without bound towards the set.
    distance = smooth;
    const auto side = static_cast<float>(field.shape()[0]);
    for (float& value : smooth) value = std::sqrt(side / (value + 1e-6F));
  }

  std::vector<float> smooth;
  std::vector<float> distance;
  std::vector<float> direction;
};

FieldKind kind_of(const Arguments& arguments, const io::Dataset& field, const OutputFormat& format) {
  const Shape& shape = field.shape();
  const bool is_triple = shape.size() == 3 && shape[2] == 3;
  if ((shape.size() != 2 && !is_triple) || field.is_complex() || element_count(shape) == 0) {
    fail(ErrorCode::bad_file,
         "a field holds real numbers in the shape (rows, columns) or (rows, columns, 3), not {}",
         to_string(shape));
  }
  if (!arguments.has("--field")) {
    return is_triple                                           ? FieldKind::all
           : field.number().kind == io::Number::Kind::floating ? FieldKind::smooth
                                                               : FieldKind::counts;
  }
  if (is_triple != (format.field == FieldKind::all)) {
    wrong_usage("--field {} does not go with the shape {}", *arguments.text("--field"), to_string(shape));
  }
  return format.field;
}

}  // namespace

void recolor(const Arguments& arguments, const io::Dataset& field, const io::SceneFile& file,
             const OutputFormat& format) {
  if (format.type.kind != io::FileKind::picture) {
    wrong_usage("a field can be drawn as a {} picture only",
                io::extensions_of(io::formats_of({io::FileKind::picture})));
  }
  const FieldKind kind = kind_of(arguments, field, format);
  const fractal::Shading shading = file.colors.shading;
  if (shading != fractal::Shading::flat && kind != FieldKind::all &&
      !(shading == fractal::Shading::distance && kind == FieldKind::distance)) {
    wrong_usage("this shading needs a field that was saved with --field all");
  }
  const std::string path = *arguments.text("--output");
  NamedFile output(path);
  const Planes planes(field, kind);
  fractal::ColorOptions colors = file.colors;
  colors.threads = format.threads;
  const fractal::Picture picture =
      fractal::colorize({field.shape()[0], field.shape()[1], planes.smooth, planes.distance, planes.direction,
                         file.scene.supersample},
                        file.palette, colors);
  write_picture(output, format,
                rows_of_bands(picture.width(), picture.height(), format.bits,
                              [&]() -> const fractal::Picture& { return picture; }),
                "");
  output.commit();
  summarize(arguments,
            Json().add("width", picture.width()).add("height", picture.height()).add("output", path),
            fmt::format("{}: {}x{}, coloured from a field", path, picture.width(), picture.height()));
}

}  // namespace argand::cli
