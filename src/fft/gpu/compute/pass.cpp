#include "fft/gpu/compute/pass.hpp"

#include <fmt/format.h>

#include <numeric>

#include "kernel/rewrite.hpp"

namespace argand::fft::compute {
namespace {

Index product(std::span<const Index> factors) {
  return std::accumulate(factors.begin(), factors.end(), Index{1}, std::multiplies());
}

/// A whole line of the step falls into `parts` lines of this pass, each of `length` points.
struct Geometry {
  Geometry(const Route& route, const Pass& pass)
      : length(route.factors[pass.factor]),
        parts(product(route.factors) / length),
        columns(product(std::span(route.factors).subspan(pass.factor + 1))),
        inner(route.step.inner()),
        gathers(pass.factor == 0 && pass.kind != PassKind::backward),
        scatters(pass.kind == PassKind::transposing || (pass.factor == 0 && pass.kind != PassKind::forward)),
        peeks(scatters && route.step.reduction.mirror),
        has_twins(peeks && parts > 1),
        twin_sum(has_twins ? *route.step.reduction.mirror % parts : 0),
        units(has_twins ? (parts - twin_sum % 2) / 2 + 1 : parts) {}

  Index length;
  Index parts;
  /// The distance between the points of a part, within the whole line.
  Index columns;
  Index inner;
  /// Whether the pass reads the step's source, and writes its target, rather than the scratch.
  bool gathers;
  bool scatters;
  bool peeks;
  /// Result k of the whole line is in part k mod `parts`. So the parts whose numbers add up to `twin_sum`
  /// hold each other's partners, and go into one group.
  bool has_twins;
  Index twin_sum;
  /// The parts of a whole line, or its twins.
  Index units;
};

/// An array as the kernel binds it: the slices of this pass, from an offset that the device accepts.
struct Window {
  kernel::Memory<double> memory;
  bool in_pairs;
  Index length;
  /// The elements before the first slice.
  Index skipped;
};

class PassRecorder {
 public:
  PassRecorder(const Route& route, const Pass& pass, const Hardware& hardware, TablePool& pool, int tables)
      : route_(route),
        step_(route.step),
        pass_(pass),
        hardware_(hardware),
        geometry_(route, pass),
        has_chirps_(!hardware.has_butterflies_for(geometry_.length)),
        tile_(request(), hardware),
        builder_(name()),
        inputs_{tables},
        tables_(pool, builder_.input<double>({"tables", true, 0, hardware_.storage, true})),
        source_(geometry_.gathers ? bind(step_.source, step_.reduction.loads_pairs, false)
                                  : bind_scratch(false)),
        filter_(bind_filter()),
        target_(geometry_.scatters ? bind(step_.target, step_.reduction.stores_pairs, true)
                                   : bind_scratch(true)) {}

  device::Launch record() && {
    const Twist::When when = pass_.kind == PassKind::forward    ? Twist::When::after
                             : pass_.kind == PassKind::backward ? Twist::When::before
                                                                : Twist::When::never;
    record_stages(builder_, tables_, tile_, {when, geometry_.length * geometry_.columns, geometry_.columns},
                  has_chirps_ || pass_.kind == PassKind::convolving,
                  [&](const Integer& slot) { return line_in(slot); });
    kernel::Kernel kernel = builder_.finish(tile_.groups);
    if (hardware_.precision == Precision::f32) kernel = in_single_precision(std::move(kernel));
    return {std::move(kernel), inputs_, outputs_, offsets_};
  }

 private:
  /// Which line of the pass a slot holds.
  struct Place {
    Integer slice;
    Integer part;
    Integer inner;
    Boolean is_live;
  };

  [[nodiscard]] Index all_units() const { return pass_.slices * geometry_.units * geometry_.inner; }

  [[nodiscard]] TileRequest request() const {
    const Index side_by_side = geometry_.units * geometry_.inner;
    const Index source_run =
        geometry_.has_twins && geometry_.columns > 1 ? side_by_side : geometry_.columns * geometry_.inner;
    const bool convolves = has_chirps_ || pass_.kind == PassKind::convolving;
    const bool is_crowded = (geometry_.gathers && step_.reduction.gathers_much) ||
                            (convolves && hardware_.precision == Precision::f64);
    return {hardware_.footprint(geometry_.length),
            all_units(),
            source_run,
            geometry_.scatters ? side_by_side : source_run,
            geometry_.has_twins,
            geometry_.peeks,
            is_crowded};
  }

  [[nodiscard]] std::string name() const {
    const bool is_whole = geometry_.parts == 1;
    return fmt::format("axis {}, {}{} points{}{}, radices {}, {} threads for {} line{}", step_.axis,
                       pass_.kind == PassKind::convolving ? "convolution of " : "", geometry_.length,
                       is_whole ? "" : fmt::format(" of {}", geometry_.length * geometry_.parts),
                       has_chirps_ ? fmt::format(" through {}", tile_.length) : "",
                       fmt::join(tile_.radices, " x "), tile_.groups.threads, tile_.lines,
                       tile_.lines > 1 ? "s" : "");
  }

  Window bind(const End& end, bool prefers_pairs, bool is_output, Index first_slice, const char* role) {
    const bool in_pairs = prefers_pairs && geometry_.inner == 1;
    const Index length = end.shape[step_.axis];
    const Index slice = length * geometry_.inner / (in_pairs ? 2 : 1);
    const Index element_bytes = hardware_.point_bytes / (end.is_complex || in_pairs ? 1 : 2);
    const Index alignment = std::lcm(hardware_.limits.compute->offset_alignment, element_bytes);
    const Index start = first_slice * slice * element_bytes;
    const Index skipped = start % alignment / element_bytes;
    const kernel::Binding binding{role, end.is_complex || in_pairs, skipped + pass_.slices * slice,
                                  hardware_.storage};
    (is_output ? outputs_ : inputs_).push_back(end.slot);
    offsets_.push_back(start - start % alignment);
    return {is_output ? builder_.output<double>(binding) : builder_.input<double>(binding), in_pairs, length,
            skipped};
  }

  Window bind(const End& end, bool prefers_pairs, bool is_output) {
    return bind(end, prefers_pairs, is_output, pass_.first_slice, is_output ? "target" : "source");
  }

  Window bind_scratch(bool is_output) {
    End scratch{route_.scratch, step_.source.shape, true};
    scratch.shape[step_.axis] = geometry_.length * geometry_.parts;
    return bind(scratch, false, is_output, 0, "scratch");
  }

  std::optional<kernel::Memory<double>> bind_filter() {
    if (pass_.kind != PassKind::convolving) return std::nullopt;
    inputs_.push_back(route_.filter->slot);
    offsets_.push_back(0);
    return builder_.input<double>(
        {"filter", true, element_count(route_.filter->shape), hardware_.storage, true});
  }

  [[nodiscard]] Place place_of(const Integer& slot) {
    const Integer wanted = below(builder_.group(), tile_.groups.count) * tile_.units + slot % tile_.units;
    const Integer unit = min(wanted, all_units() - 1);
    const Integer row = unit / geometry_.inner;
    Place place{row / geometry_.units, row % geometry_.units, unit % geometry_.inner, wanted < all_units()};
    if (!geometry_.has_twins) return place;
    const Integer up = (place.part + (geometry_.twin_sum + 1) / 2) % geometry_.parts;
    const Integer down = (geometry_.parts + geometry_.twin_sum / 2 - place.part) % geometry_.parts;
    const Boolean is_first = slot < tile_.units;
    place.part = select(is_first, up, down);
    place.is_live = place.is_live && (is_first || !equal(up, down));
    return place;
  }

  [[nodiscard]] Strand strand(const Window& window, const Place& place) const {
    const Index slice = window.length * geometry_.inner / (window.in_pairs ? 2 : 1);
    return {window.memory, window.in_pairs, place.slice * slice + place.inner + window.skipped,
            geometry_.inner, window.length};
  }

  [[nodiscard]] Double sign(Conjugation conjugation) {
    if (conjugation == Conjugation::by_sign) return builder_.parameter<double>("sign");
    return conjugation == Conjugation::always ? -1 : 1;
  }

  /// The whole line, from the step's source to its target.
  [[nodiscard]] Sequence whole_line(const Place& place) {
    Lane lane{builder_, tables_, strand(source_, place), strand(target_, place)};
    if (geometry_.gathers) lane.source.imag_factor = sign(step_.source.conjugation);
    if (geometry_.scatters) {
      if (step_.scales) lane.target.real_factor = builder_.parameter<double>("scale");
      lane.target.imag_factor = lane.target.real_factor * sign(step_.target.conjugation);
    }
    const Reduction& reduction = step_.reduction;
    const auto store = [lane, &reduction](const Integer& k, const Complex& result, const Getter& peek) {
      if (!reduction.mirror) return reduction.scatter(lane, k, result, {});
      // Where the mirror wraps round, the partner is the result itself, which the twin line may not hold.
      const Boolean wraps = *reduction.mirror == reduction.length ? equal(k, 0) : false;
      const Complex partner = peek(min(*reduction.mirror - k, reduction.length - 1));
      reduction.scatter(lane, k, result, select(wraps, result, partner));
    };
    const Sequence whole{[lane, &reduction](const Integer& n) { return reduction.gather(lane, n); }, store};
    return route_.is_chirped ? through_chirps(whole, reduction.length, builder_, tables_) : whole;
  }

  /// Where a part starts within the whole line, as the passes before have left it.
  [[nodiscard]] Integer start_of(const Integer& part) const {
    if (pass_.kind == PassKind::transposing) {
      return reverse_digits(part, std::span(route_.factors).first(pass_.factor)) * geometry_.length;
    }
    return part / geometry_.columns * (geometry_.length * geometry_.columns) + part % geometry_.columns;
  }

  /// Between passes, the first pass's matrix is kept as panels of columns, each a cache line wide. That pass
  /// then stores to one stretch of memory, and the next loads whole cache lines all the same.
  [[nodiscard]] Integer scratch_index(const Place& place, const Integer& start, const Integer& n) const {
    const Index rows = route_.factors[0];
    const Index columns = geometry_.length * geometry_.parts / rows;
    const Index width = columns * geometry_.inner;
    const Index panel = width % hardware_.cache_line == 0 ? hardware_.cache_line : width;
    const Integer row = pass_.factor == 0 ? n : start / columns;
    const Integer point = pass_.factor == 0 ? start : start % columns + n * geometry_.columns;
    const Integer column = below(point * geometry_.inner + place.inner, width);
    return place.slice * (rows * width) + (column / panel * rows + row) * panel + column % panel;
  }

  [[nodiscard]] Getter filter_of(const Place& place, const Integer& start) const {
    const Shape& shape = route_.filter->shape;
    const Strides strides = row_major_strides(shape);
    Integer index = start * strides[step_.axis];
    Integer rest = (place.slice + pass_.first_slice) * geometry_.inner + place.inner;
    for (Index axis = std::ssize(shape) - 1; axis >= 0; --axis) {
      if (axis == step_.axis) continue;
      if (shape[axis] > 1) index = index + rest % shape[axis] * strides[axis];
      rest = rest / step_.source.shape[axis];
    }
    return [=, memory = *filter_, stride = strides[step_.axis]](const Integer& k) -> Complex {
      return memory[index + k * stride];
    };
  }

  [[nodiscard]] Line line_in(const Integer& slot) {
    const Place place = place_of(slot);
    const Sequence whole = whole_line(place);
    const Integer start = start_of(place.part);
    const Geometry& shape = geometry_;

    Sequence part;
    part.load = [=, this, &shape](const Integer& n) -> Complex {
      if (shape.gathers) return whole.load(start + n * shape.columns);
      return source_.memory[scratch_index(place, start, n)];
    };
    // The backward passes are forward transforms of the conjugate.
    const bool conjugates = pass_.kind == (shape.scatters ? PassKind::backward : PassKind::convolving);
    const auto settled = [=](const Complex& value) { return conjugates ? conjugate(value) : value; };
    part.store = [=, this, &shape](const Integer& k, const Complex& result, const Getter& peek) {
      if (!shape.scatters) return target_.memory.store(scratch_index(place, start, k), settled(result));
      whole.store(place.part + k * shape.parts, settled(result),
                  [&](const Integer& other) { return settled(peek(other / shape.parts)); });
    };
    if (filter_) part.filter = filter_of(place, start);
    if (has_chirps_) {
      part = through_chirps(part, shape.length, builder_, tables_);
      part.filter = [this](const Integer& k) {
        const Index length = geometry_.length;
        return tables_.look_up(
            fmt::format("chirp spectrum {}", length), [&] { return chirp_spectrum(length); }, k);
      };
    }
    return {part, place.is_live, place.part % shape.columns};
  }

  const Route& route_;
  const Step& step_;
  Pass pass_;
  const Hardware& hardware_;
  Geometry geometry_;
  /// Whether the parts go through Bluestein's algorithm, within the group.
  bool has_chirps_;
  Tile tile_;
  kernel::Builder builder_;
  /// Those of the launch. Arrays are bound in its order: the inputs, then the output.
  std::vector<int> inputs_;
  std::vector<int> outputs_;
  std::vector<Index> offsets_{0};
  Tables tables_;
  Window source_;
  std::optional<kernel::Memory<double>> filter_;
  Window target_;
};

}  // namespace

device::Launch record_pass(const Route& route, const Pass& pass, const Hardware& hardware, TablePool& pool,
                           int tables) {
  return PassRecorder(route, pass, hardware, pool, tables).record();
}

}  // namespace argand::fft::compute
