#include "io/scene/field.hpp"

#include <cmath>

#include "io/values.hpp"

namespace argand::io {
namespace {

Dataset interleaved(const fractal::Field& field, Index rows, Index columns) {
  Dataset array = Dataset::of<float>({rows, columns, 3});
  float* first = array.span<float>().data();
  for (const std::span<const float> plane : {field.smooth(), field.distance(), field.direction()}) {
    for (std::size_t i = 0; i < plane.size(); ++i) first[3 * i] = plane[i];
    ++first;
  }
  return array;
}

/// The arrays of `fractal::Samples`, from a field of any kind.
struct FieldPlanes {
  FieldPlanes(const Dataset& array, FieldKind kind) {
    const Dataset floats = array.converted<float>(false);
    const std::span<const float> values = floats.span<float>();
    const auto side = static_cast<float>(array.shape()[0]);
    switch (kind) {
      case FieldKind::counts:
        for (const float count : values) smooth.push_back(count < 0 ? NAN : count);
        break;
      case FieldKind::smooth:
        smooth.assign(values.begin(), values.end());
        break;
      case FieldKind::distance:
        distance.assign(values.begin(), values.end());
        // Like counts, this grows from about 0 far away, and without bound towards the set.
        for (const float value : values) smooth.push_back(std::sqrt(side / (value + 1e-6F)));
        break;
      case FieldKind::all:
        for (std::size_t i = 0; i < values.size(); i += 3) {
          smooth.push_back(values[i]);
          distance.push_back(values[i + 1]);
          direction.push_back(values[i + 2]);
        }
        break;
    }
  }

  std::vector<float> smooth;
  std::vector<float> distance;
  std::vector<float> direction;
};

}  // namespace

fractal::Content content_for(FieldKind kind) {
  switch (kind) {
    case FieldKind::counts:
      return fractal::Content::counts;
    case FieldKind::smooth:
      return fractal::Content::smooth;
    case FieldKind::distance:
    case FieldKind::all:
      return fractal::Content::distance;
  }
  __builtin_unreachable();
}

Dataset field_array(const fractal::Field& field, Index rows, Index columns, FieldKind kind) {
  switch (kind) {
    case FieldKind::counts:
      return dataset_of(field.counts().data(), {rows, columns});
    case FieldKind::smooth:
      return dataset_of(field.smooth().data(), {rows, columns});
    case FieldKind::distance:
      return dataset_of(field.distance().data(), {rows, columns});
    case FieldKind::all:
      return interleaved(field, rows, columns);
  }
  __builtin_unreachable();
}

fractal::Picture colorize_field(const Dataset& array, FieldKind kind, const SceneFile& file, int threads) {
  const FieldPlanes planes(array, kind);
  fractal::ColorOptions colors = file.colors;
  colors.threads = threads;
  return fractal::colorize({array.shape()[0], array.shape()[1], planes.smooth, planes.distance,
                            planes.direction, file.scene.supersample},
                           file.palette, colors);
}

}  // namespace argand::io
