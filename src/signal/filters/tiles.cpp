#include "signal/filters/tiles.hpp"

#include <cmath>

namespace argand::signal {
namespace {

/// The points of one channel of a tile. Smaller ones spend more on their overlap; larger ones leave the CPU's
/// caches. A GPU needs large ones to outweigh its launches.
constexpr double cpu_line_points = 1 << 14;
constexpr double cpu_tile_points = 1 << 18;
constexpr double gpu_tile_points = 1 << 20;
constexpr Index band_points = 1 << 12;

/// Planning a tile costs about as much as convolving a few, so a short line gets short tiles.
constexpr double tiles_per_plan = 32;
constexpr double shortest_line_points = 1 << 10;

/// A tile is at least this many kernels long, so that most of its results are kept.
constexpr Index kernels_in_tile = 4;

Edge edge_for(fft::Mode mode, Edge wanted) {
  switch (mode) {
    case fft::Mode::full:
    case fft::Mode::same:
      return wanted;
    case fft::Mode::valid:
      return Edge::zero;
    case fft::Mode::circular:
      return Edge::wrap;
  }
  __builtin_unreachable();
}

/// Row-major, but with the convolved axes last.
Strides planar_strides(const Shape& shape, const Axes& axes) {
  Strides strides = shape;
  Index stride = 1;
  for (const bool convolved : {true, false}) {
    for (Index axis = std::ssize(shape) - 1; axis >= 0; --axis) {
      if ((std::ranges::count(axes, axis) > 0) != convolved) continue;
      strides[axis] = stride;
      stride *= shape[axis];
    }
  }
  return strides;
}

}  // namespace

Tiling Tiling::for_transforms(const fft::ConvolutionProblem& problem, Edge edge, Index parts, bool on_cpu) {
  Tiling tiling{problem, edge_for(problem.mode, edge), parts, std::ranges::min(problem.axes)};
  const double line_points =
      std::clamp(static_cast<double>(element_count(problem.result_shape)) / tiles_per_plan,
                 shortest_line_points, cpu_line_points);
  double points = !on_cpu ? gpu_tile_points : problem.axes.size() == 1 ? line_points : cpu_tile_points;
  // Each axis takes its share of the points that are left. The paired one has the coarser choice, and gets
  // more.
  Index axes_left = std::ssize(problem.axes);
  for (Index axis = 0; axis < std::ssize(problem.shape); ++axis) {
    if (std::ranges::count(problem.axes, axis) == 0) continue;
    const Index together = axis == tiling.paired_axis ? parts : 1;
    const auto side = static_cast<Index>(
        std::pow(points * static_cast<double>(together), 1.0 / static_cast<double>(axes_left--)));
    const Index margin = problem.kernel_shape[axis] - 1;
    const Index results = problem.result_shape[axis];
    const Index tiles =
        round_up(divide_up(results, std::max(side, kernels_in_tile * margin + 1) - margin), together);
    tiling.input[axis] = round_length(divide_up(results, tiles) + margin);
    tiling.output[axis] = tiling.input[axis] - margin;
    tiling.step[axis] = together * tiling.output[axis];
    tiling.origin[axis] -= margin;
    points /= static_cast<double>(tiling.input[axis]);
  }
  tiling.strides = planar_strides(tiling.input, problem.axes);
  return tiling;
}

Tiling Tiling::in_bands(const fft::ConvolutionProblem& problem, Edge edge) {
  Tiling tiling{problem, edge_for(problem.mode, edge)};
  tiling.output = problem.result_shape;
  const Index row = element_count(with_rows(problem.result_shape, 1));
  tiling.output[0] =
      std::min(std::max(divide_up(band_points, row), kernels_in_tile * (problem.kernel_shape[0] - 1)),
               problem.result_shape[0]);
  tiling.step = tiling.output;
  for (std::size_t axis = 0; axis < problem.shape.size(); ++axis) {
    tiling.input[axis] = tiling.output[axis] + problem.kernel_shape[axis] - 1;
    tiling.origin[axis] -= problem.kernel_shape[axis] - 1;
  }
  tiling.strides = row_major_strides(tiling.input);
  return tiling;
}

bool Tiling::is_wasteful() const {
  return edge == Edge::zero && std::ranges::equal(step, problem.result_shape, std::greater_equal()) &&
         2 * parts * element_count(input) > 3 * element_count(problem.period);
}

bool Tiling::advance(Shape& corner) const {
  for (std::size_t axis = corner.size() - 1; axis > 0; corner[axis--] = 0) {
    if ((corner[axis] += step[axis]) < problem.result_shape[axis]) return true;
  }
  return false;
}

TileMover::TileMover(const Tiling& tiling, Index sample_bytes)
    : tiling_(tiling), bytes_(sample_bytes), strides_(tiling.strides) {
  for (std::size_t axis = 0; axis < strides_.size(); ++axis)
    strides_[axis] = tiling.parts * tiling.strides[axis];
}

/// Gives `action` the corner in the result of each tile of a pair, and its distance in bytes from the first.
template <class Action>
void TileMover::for_each_tile(Shape corner, const Action& action) const {
  const Index axis = tiling_.paired_axis;
  for (Index part = 0; part < tiling_.parts && corner[axis] < tiling_.problem.result_shape[axis]; ++part) {
    action(corner, part * bytes_);
    corner[axis] += tiling_.output[axis];
  }
}

void TileMover::gather(const Shape& corner, const ReadRows& read, void* pair) const {
  for_each_tile(corner, [&](const Shape& own, Index offset) {
    for (const Run& run : runs_along(0, own)) {
      place({run.target, run.count, run.source - run.lowest(), run.step}, 0, own,
            read(run.lowest(), run.span()), static_cast<std::byte*>(pair) + offset);
    }
  });
}

void TileMover::scatter(const Shape& corner, const void* pair, Index first, void* block,
                        const Strides& block_strides) const {
  for_each_tile(corner, [&](const Shape& own, Index offset) {
    Shape shape = own;
    const std::byte* tile = static_cast<const std::byte*>(pair) + offset;
    auto* target = static_cast<std::byte*>(block);
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      shape[axis] = std::min(tiling_.output[axis], tiling_.problem.result_shape[axis] - own[axis]);
      target += (own[axis] - (axis == 0 ? first : 0)) * block_strides[axis] * bytes_;
      tile += (tiling_.input[axis] - tiling_.output[axis]) * strides_[axis] * bytes_;
    }
    copy_samples(shape, bytes_, tile, strides_, target, block_strides);
  });
}

std::vector<Run> TileMover::runs_along(std::size_t axis, const Shape& corner) const {
  const Index unused =
      std::max<Index>(corner[axis] + tiling_.output[axis] - tiling_.problem.result_shape[axis], 0);
  return runs_of(tiling_.origin[axis] + corner[axis], tiling_.input[axis] - unused,
                 tiling_.problem.shape[axis], tiling_.edge);
}

/// Narrows `from` to one run of an axis, and copies each combination with the runs of the later axes.
void TileMover::place(const Run& run, std::size_t axis, const Shape& corner, const Footprint& from,
                      std::byte* to) const {
  Shape shape = from.shape;
  Strides strides = from.strides;
  const std::byte* first = static_cast<const std::byte*>(from.data) + run.source * strides[axis] * bytes_;
  to += run.target * strides_[axis] * bytes_;
  shape[axis] = run.count;
  strides[axis] *= run.step;
  if (axis + 1 == shape.size()) return copy_samples(shape, bytes_, first, strides, to, strides_);
  for (const Run& next : runs_along(axis + 1, corner))
    place(next, axis + 1, corner, {first, shape, strides, from.element_bytes}, to);
}

}  // namespace argand::signal
