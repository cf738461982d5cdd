// A fractal's samples as an array, to be kept and coloured later.
#pragma once

#include "base/named.hpp"
#include "io/dataset.hpp"
#include "io/scene/scene.hpp"

namespace argand::io {

/// What the array holds. `all` has a third axis for the smooth count, the distance and the direction.
enum class FieldKind { counts, smooth, distance, all };

inline constexpr Named<FieldKind> field_kind_names[]{{"counts", FieldKind::counts},
                                                     {"smooth", FieldKind::smooth},
                                                     {"distance", FieldKind::distance},
                                                     {"all", FieldKind::all}};

/// What must be rendered for such an array.
fractal::Content content_for(FieldKind kind);

/// The array of a field that has `rows` by `columns` samples.
Dataset field_array(const fractal::Field& field, Index rows, Index columns, FieldKind kind);

/// A picture of such an array. `file` gives the colours and the supersampling.
fractal::Picture colorize_field(const Dataset& array, FieldKind kind, const SceneFile& file, int threads);

}  // namespace argand::io
