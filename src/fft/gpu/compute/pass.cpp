// The kernel of one pass. For each line of a tile it joins up the way from memory to the stages and back:
//
//     source ─► way in ─┐                                     ┌─► way out ─► target
//                       ├─► part ─► [detour] stages [back] ─►─┤
//     scratch ──────────┘                                     └─► scratch
#include "fft/gpu/compute/pass.hpp"

#include <fmt/core.h>

#include "fft/gpu/algebra/bluestein.hpp"
#include "fft/gpu/compute/bindings.hpp"
#include "fft/gpu/compute/rader.hpp"
#include "fft/gpu/compute/stages.hpp"
#include "kernel/rewrite.hpp"

namespace argand::fft::compute {
namespace {

using algebra::Getter;
using algebra::Sink;
using algebra::Source;
using kernel::Space;

/// The stages themselves do all of Rader's method but its filter.
algebra::Reduction reduction_of_part(const Geometry& geometry) {
  if (geometry.detour.method == Detour::Method::bluestein)
    return algebra::bluestein(geometry.length, geometry.wanted, geometry.detour.length);
  algebra::Reduction plain{{}, geometry.length, {}};
  if (geometry.detour.method == Detour::Method::rader) plain.filter = rader_filter(geometry.length);
  return plain;
}

class PassRecorder {
 public:
  PassRecorder(const Route& route, const Pass& pass, const Hardware& hardware, TablePool& pool, int tables)
      : route_(route),
        transform_(route.transform),
        pass_(pass),
        hardware_(hardware),
        geometry_(route, pass, hardware),
        tile_(geometry_.tile_request(), hardware),
        of_part_(reduction_of_part(geometry_)),
        builder_(name()),
        group_(builder_.group()),
        bindings_(builder_, hardware),
        tables_(builder_, pool, bindings_.table("tables", tables, 0)),
        source_(geometry_.reads_source
                    ? bind("source", Space::input, transform_.source, transform_.reduction.loads_pairs())
                    : bind_scratch(Space::input)),
        filter_(bind_tables()),
        target_(geometry_.writes_target
                    ? bind("target", Space::output, transform_.target, transform_.reduction.stores_pairs())
                    : bind_scratch(Space::output)) {}

  device::Launch record() && {
    const PassTwiddles twiddles{.are_before = pass_.kind == PassKind::backward,
                                .are_after = pass_.kind == PassKind::forward,
                                .order = geometry_.length * geometry_.spacing,
                                .columns = geometry_.spacing};
    record_stages(tables_, tile_, twiddles, geometry_.convolves, geometry_.wanted,
                  [&](const Integer& line) { return work_of(line); });
    kernel::Kernel kernel = builder_.finish(tile_.groups);
    if (hardware_.precision == Precision::f32) kernel = in_single_precision(std::move(kernel));
    return bindings_.launch(std::move(kernel));
  }

 private:
  [[nodiscard]] std::string name() const {
    std::string radices;
    for (const Index radix : tile_.radices)
      radices += fmt::format("{}{}", radices.empty() ? "" : " x ", radix);
    return fmt::format("axis {}, {}{} points{}{}, radices {}, {} threads for {} line{}", transform_.axis,
                       pass_.kind == PassKind::convolving ? "convolution of " : "", geometry_.length,
                       geometry_.parts == 1 ? "" : fmt::format(" of {}", transform_.reduction.length),
                       geometry_.length != tile_.length ? fmt::format(" through {}", tile_.length) : "",
                       radices, tile_.groups.threads, tile_.lines, tile_.lines > 1 ? "s" : "");
  }

  BoundArray bind(const char* name, Space space, const SlotArray& array, bool wants_pairs) {
    return bindings_.array(
        {name, space, array, transform_.axis, pass_.first_slice, pass_.slices, wants_pairs});
  }

  /// It holds only the slices of this pass.
  BoundArray bind_scratch(Space space) {
    SlotArray scratch{route_.scratch, transform_.source.shape, true, hardware_.storage};
    scratch.shape[transform_.axis] = transform_.reduction.length;
    return bindings_.array({"scratch", space, scratch, transform_.axis, 0, pass_.slices});
  }

  /// Those outside the pool. It returns the filter.
  std::optional<kernel::Memory<double>> bind_tables() {
    if (geometry_.reads_source && route_.given >= 0)
      tables_.give(bindings_.table("given", route_.given, transform_.entry->given->size));
    if (pass_.kind != PassKind::convolving) return std::nullopt;
    return bindings_.table("filter", route_.filter->slot, element_count(route_.filter->shape));
  }

  LineWork work_of(const Integer& line) {
    const PartPlace place = geometry_.place_of(tile_, group_, line);
    const Integer start = geometry_.start_of(place.part);
    return {.points = of_part_.points(tables_, {geometry_.length, points_of(place, start)}),
            .filter = filter_of(place, start),
            .results = of_part_.results(tables_, results_of(place, start)),
            .is_live = place.is_live,
            .column = place.part % geometry_.spacing};
  }

  Getter points_of(const PartPlace& place, const Integer& start) {
    if (!geometry_.reads_source) {
      return [=, this](const Integer& n) { return source_.memory[geometry_.scratch_index(place, start, n)]; };
    }
    const algebra::Place indices = geometry_.indices_of(place);
    Source whole = source_.source_of(place, indices);
    if (transform_.entry) whole = transform_.entry->pull(tables_, indices, transform_.axis, whole);
    whole = transform_.reduction.points(tables_, whole);
    return [=, this](const Integer& n) { return whole[start + n * geometry_.spacing]; };
  }

  Getter filter_of(const PartPlace& place, const Integer& start) {
    if (of_part_.filter) return [this](const Integer& k) { return tables_.entry(*of_part_.filter, k); };
    if (!filter_) return {};
    const Integer first = geometry_.filter_index(place, start);
    const Index stride = row_major_strides(route_.filter->shape)[transform_.axis];
    return [=, this](const Integer& k) { return (*filter_)[first + k * stride]; };
  }

  /// The backward passes are forward transforms of the conjugate. So the pass before them conjugates its
  /// results, and the last of them conjugates them back.
  [[nodiscard]] Complex as_stored(const Complex& result) const {
    const bool conjugates =
        pass_.kind == (geometry_.writes_target ? PassKind::backward : PassKind::convolving);
    return conjugates ? conjugate(result) : result;
  }

  Sink results_of(const PartPlace& place, const Integer& start) {
    if (!geometry_.writes_target) {
      return {[=, this](const Integer& k, const Complex& result, const Getter&) {
        target_.memory.store(geometry_.scratch_index(place, start, k), as_stored(result));
      }};
    }
    Sink whole = target_.sink_of(place);
    if (transform_.exit)
      whole = transform_.exit->push(tables_, geometry_.indices_of(place), transform_.axis, whole);
    whole = transform_.reduction.results(tables_, whole);
    return {[=, this](const Integer& k, const Complex& result, const Getter& of_twin) {
      whole.store(place.part + k * geometry_.parts, as_stored(result),
                  [&](const Integer& partner) { return as_stored(of_twin(partner / geometry_.parts)); });
    }};
  }

  const Route& route_;
  const AxisTransform& transform_;
  const Pass& pass_;
  const Hardware& hardware_;
  Geometry geometry_;
  Tile tile_;
  /// What leads from a part to a length that butterflies make up.
  algebra::Reduction of_part_;
  kernel::Builder builder_;
  Integer group_;
  Bindings bindings_;
  Tables tables_;
  BoundArray source_;
  std::optional<kernel::Memory<double>> filter_;
  BoundArray target_;
};

}  // namespace

device::Launch record_pass(const Route& route, const Pass& pass, const Hardware& hardware, TablePool& pool,
                           int tables) {
  return PassRecorder(route, pass, hardware, pool, tables).record();
}

}  // namespace argand::fft::compute
