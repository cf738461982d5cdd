#include "fft/gpu/compute/geometry.hpp"

namespace argand::fft::compute {

using kernel::Integer;

Geometry::Geometry(const Route& route, const Pass& pass, const Hardware& hardware)
    : length(route.factors[pass.factor]),
      parts(route.transform.reduction.length / length),
      spacing(product_of(std::span(route.factors).subspan(pass.factor + 1))),
      reads_source(pass.factor == 0 && pass.kind != PassKind::backward),
      writes_target(pass.kind == PassKind::transposing ||
                    (pass.factor == 0 && pass.kind != PassKind::forward)),
      has_chirps(!hardware.has_butterflies_for(length)),
      convolves(has_chirps || pass.kind == PassKind::convolving),
      route_(route),
      pass_(pass),
      hardware_(hardware),
      inner_(route.transform.inner()),
      needs_partners_(writes_target && route.transform.reduction.mirror()),
      has_twins_(needs_partners_ && parts > 1),
      twin_sum_(has_twins_ ? *route.transform.reduction.mirror() % parts : 0),
      bundles_(has_twins_ ? (parts - twin_sum_ % 2) / 2 + 1 : parts) {}

TileRequest Geometry::tile_request() const {
  const Index side_by_side = bundles_ * inner_;
  const Index source_run = has_twins_ && spacing > 1 ? side_by_side : spacing * inner_;
  return {.length = hardware_.footprint(length),
          .bundles = all_bundles(),
          .source_run = source_run,
          .target_run = writes_target ? side_by_side : source_run,
          .has_twins = has_twins_,
          .needs_partners = needs_partners_,
          .is_crowded = (reads_source && route_.transform.reduction.loads_much) ||
                        (convolves && hardware_.precision == Precision::f64)};
}

PartPlace Geometry::place_of(const Tile& tile, const Integer& group, const Integer& line) const {
  const Integer wanted = below(group, tile.groups.count) * tile.bundles + line % tile.bundles;
  const Integer bundle = min(wanted, all_bundles() - 1);
  const Integer row = bundle / inner_;
  PartPlace place{row / bundles_, bundle % inner_, row % bundles_, wanted < all_bundles()};
  if (!has_twins_) return place;
  // The twins of bundle b lie b steps up and b steps down from the middle of their sum.
  const Integer up = (place.part + (twin_sum_ + 1) / 2) % parts;
  const Integer down = (parts + twin_sum_ / 2 - place.part) % parts;
  const kernel::Boolean is_first = line < tile.bundles;
  place.part = select(is_first, up, down);
  place.is_live = place.is_live && (is_first || !equal(up, down));
  return place;
}

Integer Geometry::start_of(const Integer& part) const {
  if (pass_.kind == PassKind::transposing) {
    return reverse_digits(part, std::span(route_.factors).first(pass_.factor)) * length;
  }
  return part / spacing * (length * spacing) + part % spacing;
}

/// Between passes, the first pass's matrix is kept as panels of columns, each a cache line wide. That pass
/// then stores to one stretch of memory, and the next loads whole cache lines all the same.
Integer Geometry::scratch_index(const PartPlace& place, const Integer& start, const Integer& n) const {
  const Index rows = route_.factors[0];
  const Index columns = length * parts / rows;
  const Index width = columns * inner_;
  const Index panel = width % hardware_.cache_line == 0 ? hardware_.cache_line : width;
  const Integer row = pass_.factor == 0 ? n : start / columns;
  const Integer point = pass_.factor == 0 ? start : start % columns + n * spacing;
  const Integer column = below(point * inner_ + place.inner, width);
  return place.slice * (rows * width) + (column / panel * rows + row) * panel + column % panel;
}

Integer Geometry::filter_index(const PartPlace& place, const Integer& start) const {
  const AxisTransform& transform = route_.transform;
  const Shape& shape = route_.filter->shape;
  const Strides strides = row_major_strides(shape);
  Integer index = start * strides[transform.axis];
  Integer rest = (place.slice + pass_.first_slice) * inner_ + place.inner;
  for (Index axis = std::ssize(shape) - 1; axis >= 0; --axis) {
    if (axis == transform.axis) continue;
    if (shape[axis] > 1) index = index + rest % shape[axis] * strides[axis];
    rest = rest / transform.source.shape[axis];
  }
  return index;
}

}  // namespace argand::fft::compute
