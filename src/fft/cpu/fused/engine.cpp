// A line, or a plane that fits the cache, goes through all its axes in one stage. Anything larger takes a
// stage for each axis. An axis is then padded only as its own stage loads it, and cropped as that stores it,
// so no stage transforms a line of zeros or a line that is dropped.
#include "fft/cpu/fused/engine.hpp"

#include "base/layout.hpp"

namespace argand::fft::cpu {
namespace {

using device::ElementType;

/// Whether a stage for each axis would spare the transform of some lines.
bool can_prune(const FusedProblem& problem) {
  const Axes order = problem.order_of_axes();
  return std::ranges::any_of(order, [&](Index axis) {
    return (axis != order[0] && problem.loading.shape[axis] < problem.source_shape()[axis]) ||
           (axis != order.back() && problem.storing.shape[axis] < problem.result_shape()[axis]);
  });
}

/// The axes of each stage.
std::vector<Axes> stages_of(const FusedProblem& problem) {
  const Problem& transform = problem.transform;
  const auto point_bytes = static_cast<Index>(device::element_bytes(transform.spectrum_type()));
  Index plane_bytes = point_bytes;
  for (const Index axis : transform.axes) plane_bytes *= transform.spectrum_shape[axis];
  const Caches& caches = machine_profile().profile.caches;
  const bool all_fits = element_count(transform.spectrum_shape) * point_bytes <= caches.second_level_bytes;
  if (4 * plane_bytes <= caches.second_level_bytes && !(all_fits && can_prune(problem)))
    return {transform.axes};
  std::vector<Axes> stages;
  for (const Index axis : problem.order_of_axes()) stages.push_back({axis});
  return stages;
}

Treatment treatment_of(const FusedProblem& problem, const Axes& axes, bool is_first, bool is_last) {
  const Problem& transform = problem.transform;
  const ElementType between = transform.spectrum_type();
  const bool is_plain = transform.kind == Kind::real && axes.back() != transform.axes.back();
  return {.axes = axes,
          .kind = is_plain ? Kind::complex : transform.kind,
          .source = is_first ? problem.loading.type : between,
          .loaded = is_first ? problem.source_type() : between,
          .transformed = is_last ? problem.result_type() : between,
          .target = is_last ? problem.storing.type : between,
          .loading = is_first ? &problem.loading : nullptr,
          .storing = is_last ? &problem.storing : nullptr};
}

/// `shape` is that of the stage's source.
std::vector<Dimension> dimensions_of(const FusedProblem& problem, const Treatment& treatment,
                                     const Shape& shape, const Strides& between) {
  const Loading* loading = treatment.loading;
  const Storing* storing = treatment.storing;
  const Strides source = loading != nullptr ? loading->strides : between;
  const Strides target = storing != nullptr ? row_major_strides(storing->shape) : between;
  std::vector<Dimension> dimensions;
  for (Index axis = 0; axis < std::ssize(shape); ++axis) {
    const auto stride_of = [&](const auto* end) {
      return end != nullptr && end->factor ? end->factor.strides[axis] : 0;
    };
    const Index length = shape[axis];
    Dimension& dimension = dimensions.emplace_back(
        Dimension{axis,
                  false,
                  length,
                  length,
                  length,
                  length,
                  0,
                  {source[axis], target[axis], stride_of(loading), stride_of(storing)}});
    if (std::ranges::count(treatment.axes, axis) == 0) continue;
    dimension.is_transformed = true;
    dimension.padded = problem.source_shape()[axis];
    dimension.result = problem.result_shape()[axis];
    dimension.kept = problem.storing.shape[axis];
    dimension.first = problem.storing.first[axis];
  }
  return dimensions;
}

}  // namespace

FusedEngine::FusedEngine(const FusedProblem& problem, const device::CpuBackend& cpu)
    : input_shape_(problem.loading.input_shape),
      output_shape_(problem.storing.shape),
      input_element_bytes_(device::element_bytes(problem.loading.type)),
      output_element_bytes_(device::element_bytes(problem.storing.type)) {
  const std::vector<Axes> groups = stages_of(problem);
  if (groups.size() > 1) {
    const Treatment whole = treatment_of(problem, problem.transform.axes, true, true);
    rows_ = RowByRow::make(problem, whole, dimensions_of(problem, whole, problem.loading.shape, {}), cpu);
    if (rows_) return;
  }
  // Between stages, the data lies in one array that is large enough for all of them.
  Shape room = output_shape_;
  for (std::size_t later = 1; later < groups.size(); ++later) {
    const Index axis = groups[later][0];
    room[axis] = std::max(room[axis], problem.loading.shape[axis]);
  }
  const ElementType between = problem.transform.spectrum_type();
  if (groups.size() > 1 && (room != output_shape_ || between != problem.storing.type))
    between_bytes_ = Work::scratch_for<std::byte>(element_count(room) *
                                                  static_cast<Index>(device::element_bytes(between)));

  Shape shape = problem.loading.shape;
  stages_.reserve(groups.size());
  for (const Axes& axes : groups) {
    const Treatment treatment = treatment_of(problem, axes, stages_.empty(), &axes == &groups.back());
    stages_.emplace_back(problem, treatment,
                         dimensions_of(problem, treatment, shape, row_major_strides(room)), cpu);
    stage_bytes_ = std::max(stage_bytes_, stages_.back().scratch_bytes());
    for (const Index axis : axes) shape[axis] = output_shape_[axis];
  }
}

void FusedEngine::run(const void* input, const Strides& input_strides, void* output,
                      const Strides& output_strides) const {
  if (!is_row_major(input_shape_, input_strides)) {
    const ScratchPool::Lease copy(copies_,
                                  element_count(input_shape_) * static_cast<Index>(input_element_bytes_));
    const Strides plain = row_major_strides(input_shape_);
    copy_strided(input_shape_, input_element_bytes_, input, input_strides, copy.data(), plain);
    return run(copy.data(), plain, output, output_strides);
  }
  if (is_row_major(output_shape_, output_strides)) return run_row_major(input, output);
  const ScratchPool::Lease copy(copies_,
                                element_count(output_shape_) * static_cast<Index>(output_element_bytes_));
  run_row_major(input, copy.data());
  copy_strided(output_shape_, output_element_bytes_, copy.data(), row_major_strides(output_shape_), output,
               output_strides);
}

void FusedEngine::run_row_major(const void* input, void* output) const {
  if (rows_) return rows_->run(input, output);
  const ScratchPool::Lease scratch(scratch_, stage_bytes_ + between_bytes_);
  void* between = between_bytes_ > 0 ? scratch.data() + stage_bytes_ : output;
  for (const Stage& stage : stages_)
    stage.run(&stage == &stages_.front() ? input : between, &stage == &stages_.back() ? output : between,
              scratch.data());
}

std::string FusedEngine::describe() const {
  std::string text = rows_ ? rows_->describe() : "";
  for (const Stage& stage : stages_) text.append(text.empty() ? "" : "\n").append(stage.describe());
  return text;
}

}  // namespace argand::fft::cpu
