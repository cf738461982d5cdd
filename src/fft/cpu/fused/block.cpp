#include "fft/cpu/fused/block.hpp"

#include <algorithm>
#include <utility>

#include "base/layout.hpp"
#include "fft/cpu/kernels.hpp"

namespace argand::fft::cpu {
namespace {

using device::ElementType;
using Lengths = std::vector<Index>;

Index parts_of(ElementType type) { return device::is_complex(type) ? 2 : 1; }
std::size_t row_of(ElementType type) { return static_cast<std::size_t>(device::number_of(type)); }

/// Lists the moves of a block. Its regions have one more axis than the block, for the parts of an element.
class MovePlanner {
 public:
  MovePlanner(const std::vector<Dimension>& dimensions, const Block::Setting& setting)
      : dimensions_(dimensions),
        setting_(setting),
        treatment_(setting.treatment),
        real_(device::number_of(treatment_.loaded)),
        kernels_(real_ == ElementType::f32 ? KernelSets<float>(setting.cpu.targets()).steps()
                                           : KernelSets<double>(setting.cpu.targets()).steps()) {}

  [[nodiscard]] Lengths lengths(Index Dimension::*length) const {
    Lengths all;
    for (const Dimension& dimension : dimensions_) all.push_back(dimension.*length);
    return all;
  }

  std::vector<Move> loads() && {
    const Lengths read = lengths(&Dimension::read);
    const Region loaded = buffer(Area::loaded, &Dimension::padded, treatment_.loaded);
    const Region source = array(Area::source, treatment_.source, parts_of(treatment_.source));
    const Region factor = array(Area::factor_before, real_, setting_.before.parts);
    const Loading* loading = treatment_.loading;
    const bool turns = loading != nullptr && loading->factor.is_complex();
    const bool centers = loading != nullptr && loading->removes_means;
    const Index parts = parts_of(treatment_.source);

    clear_padding(loaded);
    add(kernels_.load[row_of(treatment_.source)], read, parts, source, turns || centers ? Region{} : factor,
        loaded);
    if (centers) moves_.emplace_back(kernels_.center[parts - 1], read, Region{}, Region{}, loaded, true);
    if (turns) moves_.emplace_back(kernels_.turn, read, Region{}, factor, loaded);
    if (centers && loading->factor && !turns) add(kernels_.weigh, read, parts, {}, factor, loaded);
    return std::move(moves_);
  }

  std::vector<Move> stores() && {
    store_pieces(0, lengths(&Dimension::kept),
                 buffer(Area::transformed, &Dimension::result, treatment_.transformed),
                 array(Area::factor_after, real_, setting_.after.parts),
                 array(Area::target, treatment_.target, parts_of(treatment_.target)));
    return std::move(moves_);
  }

 private:
  [[nodiscard]] bool measures() const {
    return treatment_.storing != nullptr && treatment_.storing->measure != Measure::value;
  }

  [[nodiscard]] Region array(Area area, ElementType type, Index parts) const {
    if (parts == 0) return {};
    Region region{area, device::storage_of(type).bytes};
    for (const Dimension& dimension : dimensions_) region.strides.push_back(dimension.stride(area) * parts);
    region.strides.push_back(parts - 1);
    return region;
  }

  [[nodiscard]] Region buffer(Area area, Index Dimension::*length, ElementType type) const {
    Region region{area, device::storage_of(type).bytes, 0, Lengths(dimensions_.size() + 1, 1)};
    Index stride = parts_of(type);
    for (std::size_t axis = dimensions_.size(); axis-- > 0; stride *= dimensions_[axis].*length)
      region.strides[axis] = stride;
    return region;
  }

  /// For a kernel that treats all numbers alike. Parts that do not join their row are done one after the
  /// other.
  void add(StepKernel kernel, Lengths box, Index parts, Region from, Region by, Region to) {
    box.push_back(parts);
    const std::size_t last = box.size() - 1;
    const auto joins = [&](const Region& region) {
      return region.strides.empty() || region.strides[last - 1] == 2 * region.strides[last];
    };
    if (!joins(from) || !joins(by) || !joins(to)) {
      std::swap(box[last - 1], box[last]);
      for (Region* region : {&from, &by, &to}) {
        if (!region->strides.empty()) std::swap(region->strides[last - 1], region->strides[last]);
      }
    }
    moves_.emplace_back(kernel, box, from, by, to);
  }

  /// The imaginary parts of a real input are padding too.
  void clear_padding(const Region& loaded) {
    Lengths box;
    Region rest{loaded.area, loaded.number_bytes};
    const bool clears_all = parts_of(treatment_.source) < parts_of(treatment_.loaded);
    for (std::size_t axis = 0; axis < dimensions_.size(); ++axis) {
      const Dimension& dimension = dimensions_[axis];
      const Index first = clears_all ? 0 : dimension.read;
      rest.offset = first * loaded.strides[axis];
      box.push_back((dimension.padded - first) * loaded.strides[axis]);
      rest.strides.push_back(1);
      if (box.back() > 0) moves_.emplace_back(kernels_.clear, box, Region{}, Region{}, rest, true);
      if (clears_all) return;
      box.back() = dimension.read;
      rest.strides.back() = loaded.strides[axis];
    }
  }

  /// What is kept of an axis may go round its end, and is then two pieces.
  void store_pieces(std::size_t axis, Lengths box, Region from, Region by, Region to) {
    if (axis == dimensions_.size()) return store_piece(box, from, by, to);
    const Dimension& dimension = dimensions_[axis];
    const Index to_the_end = std::min(dimension.kept, dimension.result - dimension.first);
    Region later = from;
    later.offset += dimension.first * from.strides[axis];
    box[axis] = to_the_end;
    store_pieces(axis + 1, box, later, by, to);
    box[axis] = dimension.kept - to_the_end;
    if (by.area != Area::none) by.offset += to_the_end * by.strides[axis];
    to.offset += to_the_end * to.strides[axis];
    if (box[axis] > 0) store_pieces(axis + 1, box, from, by, to);
  }

  void store_piece(const Lengths& box, const Region& from, Region by, const Region& to) {
    const StepKernel store = kernels_.store[row_of(treatment_.target)];
    const Index parts = parts_of(treatment_.transformed);
    if (treatment_.storing != nullptr && treatment_.storing->factor.is_complex())
      moves_.emplace_back(kernels_.turn, box, Region{}, std::exchange(by, {}), from);
    if (!measures()) return add(store, box, parts, from, by, to);

    const StepKernel measure = kernels_.measure[static_cast<int>(treatment_.storing->measure) - 1][parts - 1];
    if (treatment_.target == real_) return static_cast<void>(moves_.emplace_back(measure, box, from, by, to));
    const Region measured = buffer(Area::loaded, &Dimension::kept, real_);
    moves_.emplace_back(measure, box, from, by, measured);
    moves_.emplace_back(store, box, measured, Region{}, to);
  }

  const std::vector<Dimension>& dimensions_;
  const Block::Setting& setting_;
  const Treatment& treatment_;
  ElementType real_;
  const StepKernels& kernels_;
  std::vector<Move> moves_;
};

Problem transform_of(const std::vector<Dimension>& dimensions, const Block::Setting& setting) {
  const Problem& whole = setting.problem.transform;
  PlanOptions options{.kind = setting.treatment.kind, .norm = whole.norm, .effort = whole.effort};
  for (const Dimension& dimension : dimensions)
    options.shape.push_back(setting.problem.direction == Direction::forward ? dimension.padded
                                                                            : dimension.result);
  for (const Index axis : setting.treatment.axes)
    options.axes.push_back(std::ranges::find(dimensions, axis, &Dimension::axis) - dimensions.begin());
  return {options, whole.precision};
}

Shape shape_of(const std::vector<Dimension>& dimensions, const auto& length) {
  Shape shape;
  for (const Dimension& dimension : dimensions) shape.push_back(std::invoke(length, dimension));
  return shape;
}

/// The strides by which the transform can reach an array itself, if the moves would only copy it. Points that
/// lie apart are still copied, since the moves do that as quickly.
std::optional<Strides> direct_strides(const std::vector<Dimension>& dimensions, Area area, bool has_steps) {
  const bool is_source = area == Area::source;
  const auto is_whole = [&](const Dimension& along) {
    return is_source ? along.read == along.padded : along.kept == along.result && along.first == 0;
  };
  if (has_steps || !std::ranges::all_of(dimensions, is_whole) || dimensions.back().stride(area) != 1)
    return std::nullopt;
  return shape_of(dimensions, [&](const Dimension& along) { return along.stride(area); });
}

}  // namespace

std::vector<Move> loading_moves(const std::vector<Dimension>& dimensions, const Block::Setting& setting) {
  return MovePlanner(dimensions, setting).loads();
}

PreparedFactor::PreparedFactor(const Broadcast& factor, Area area, const std::vector<Dimension>& block,
                               ElementType type, const FusedProblem& problem) {
  if (!factor) return;
  const kernel::StorageType& storage = device::storage_of(element_type(problem.transform.precision, false));
  parts = factor.is_complex() || (device::is_complex(type) && block.back().stride(area) != 0) ? 2 : 1;
  element_bytes = parts * storage.bytes;
  const std::vector<double>& numbers = factor.values->numbers;
  const Index copies = factor.is_complex() ? 1 : parts;
  bytes = AlignedArray<std::byte>(std::ssize(numbers) * copies * storage.bytes);
  for (Index i = 0; i < std::ssize(numbers) * copies; ++i)
    storage.write(&bytes[i * storage.bytes], numbers[i / copies]);
}

Block::Block(const std::vector<Dimension>& dimensions, const Setting& setting)
    : direction_(setting.problem.direction) {
  const Treatment& treatment = setting.treatment;
  const bool centers = treatment.loading != nullptr && treatment.loading->removes_means;
  const bool measures = treatment.storing != nullptr && treatment.storing->measure != Measure::value;
  const std::optional<Strides> source = direct_strides(
      dimensions, Area::source, treatment.source != treatment.loaded || setting.before.parts > 0 || centers);
  const std::optional<Strides> target =
      direct_strides(dimensions, Area::target,
                     treatment.target != treatment.transformed || setting.after.parts > 0 || measures);
  if (!source) loads_ = loading_moves(dimensions, setting);
  if (!target) stores_ = MovePlanner(dimensions, setting).stores();
  const Shape padded = shape_of(dimensions, &Dimension::padded);
  const Shape result = shape_of(dimensions, &Dimension::result);
  if ((source && !is_row_major(padded, *source)) || (target && !is_row_major(result, *target))) {
    input_strides_ = source.value_or(row_major_strides(padded));
    output_strides_ = target.value_or(row_major_strides(result));
  }

  const Problem problem = transform_of(dimensions, setting);
  engine_ = make_engine(problem, setting.cpu);
  // No signal takes more room than its spectrum.
  buffer_bytes_ =
      Work::scratch_for<std::byte>(element_count(problem.spectrum_shape) *
                                   static_cast<Index>(device::element_bytes(problem.spectrum_type())));
}

void Block::run(const Starts& starts) const {
  for (const Move& move : loads_) move.run(starts);
  const void* input = starts[loads_.empty() ? Area::source : Area::loaded];
  void* output = starts[stores_.empty() ? Area::target : Area::transformed];
  input_strides_.empty() ? engine_->run_row_major(direction_, input, output)
                         : engine_->run(direction_, input, input_strides_, output, output_strides_);
  for (const Move& move : stores_) move.run(starts);
}

}  // namespace argand::fft::cpu
