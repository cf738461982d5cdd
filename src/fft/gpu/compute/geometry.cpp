#include "fft/gpu/compute/geometry.hpp"

#include "fft/gpu/compute/rader.hpp"

namespace argand::fft::compute {

using kernel::Integer;

Geometry::Geometry(const Route& route, const Pass& pass, const Hardware& hardware)
    : length(route.factors[pass.factor]),
      parts(route.transform.reduction.length / length),
      spacing(product_of(std::span(route.factors).subspan(pass.factor + 1))),
      reads_source(pass.factor == 0 && pass.kind != PassKind::backward),
      writes_target(pass.kind == PassKind::transposing ||
                    (pass.factor == 0 && pass.kind != PassKind::forward)),
      wanted(parts == 1 ? route.transform.reduction.wanted() : length),
      detour(hardware.detour_for(length, wanted)),
      convolves(detour.method != Detour::Method::none || pass.kind == PassKind::convolving),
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
  return {.length = detour.length,
          .bundles = all_bundles(),
          .source_run = source_run,
          .target_run = writes_target ? side_by_side : source_run,
          .has_twins = has_twins_,
          .needs_partners = needs_partners_,
          .is_crowded = (reads_source && route_.transform.reduction.loads_much) ||
                        (convolves && hardware_.precision == Precision::f64),
          .is_plain = !convolves && !needs_partners_ && !route_.transform.entry && !route_.transform.exit &&
                      !route_.transform.reduction.loads_much,
          .spare_cells = detour.method == Detour::Method::rader ? rader_spare_cells : 0,
          .is_real = wanted < length && !convolves};
}

PartPlace Geometry::place_of(const Tile& tile, const Integer& group, const Integer& line) const {
  const Integer asked = below(group, tile.groups.count) * tile.bundles + line % tile.bundles;
  const Integer bundle = min(asked, all_bundles() - 1);
  const Integer row = bundle / inner_;
  PartPlace place{row / bundles_, bundle % inner_, row % bundles_, asked < all_bundles()};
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

algebra::Place Geometry::indices_of(const PartPlace& place) const {
  const AxisTransform& transform = route_.transform;
  Shape outer = transform.source.shape;
  Shape inner = outer;
  for (Index axis = 0; axis < std::ssize(outer); ++axis) {
    if (axis >= transform.axis) outer[axis] = 1;
    if (axis <= transform.axis) inner[axis] = 1;
  }
  algebra::Place indices = algebra::place_of(place.slice + pass_.first_slice, outer);
  const algebra::Place rest = algebra::place_of(place.inner, inner);
  std::copy(rest.begin() + transform.axis, rest.end(), indices.begin() + transform.axis);
  return indices;
}

Integer Geometry::filter_index(const PartPlace& place, const Integer& start) const {
  algebra::Place indices = indices_of(place);
  indices[route_.transform.axis] = start;
  return algebra::index_at(indices, algebra::broadcast_strides(route_.filter->shape));
}

}  // namespace argand::fft::compute
