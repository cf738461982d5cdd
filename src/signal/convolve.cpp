// Overlap-save along every convolved axis. A tile of the result with R points needs R + K − 1 of the signal,
// extended by the edge rule, and is the end of their circular convolution with the K taps. All tiles have one
// shape, so the kernel is transformed once. A real kernel keeps real and imaginary parts apart, so two
// neighbouring real tiles travel as one complex one, which transforms in place.
#include <bit>
#include <cmath>

#include "device/cpu/backend.hpp"
#include "fft/convolution_problem.hpp"
#include "signal/blocks.hpp"

namespace argand::signal {
namespace {

/// The points of one channel of a tile. Smaller ones spend more on their overlap; larger ones leave the CPU's
/// caches. A GPU needs large ones to outweigh its launches.
constexpr double cpu_line_points = 1 << 14;
constexpr double cpu_tile_points = 1 << 18;
constexpr double gpu_tile_points = 1 << 20;

/// A tile is at least this many kernels long, so that most of its results are kept.
constexpr Index kernels_in_tile = 4;

/// `count` points of a tile from `target` on are the signal's from `source` on, `step` (1, 0 or −1) apart.
struct Run {
  Index target;
  Index count;
  Index source;
  Index step;
};

Index modulo(Index value, Index period) { return (value % period + period) % period; }

/// The points `start` to `start + count` of an axis of `length`. Zeros have no run.
std::vector<Run> runs_of(Index start, Index count, Index length, Edge edge) {
  std::vector<Run> runs;
  for (Index done = 0; done < count;) {
    const Index at = start + done;
    const Index phase = modulo(at, length);
    Run run{done, length - phase, phase, 1};
    if (at != phase) {
      switch (edge) {
        case Edge::zero:
        case Edge::nearest:
          run = {done, at < 0 ? -at : count, at < 0 ? 0 : length - 1, 0};
          break;
        case Edge::reflect:
          if (modulo(at, 2 * length) >= length) run = {done, length - phase, length - 1 - phase, -1};
          break;
        case Edge::wrap:
          break;
      }
    }
    run.count = std::min(run.count, count - done);
    done += run.count;
    if (run.step != 0 || edge == Edge::nearest) runs.push_back(run);
  }
  return runs;
}

/// Lengths with many factors of two transform so much faster that a few more points are worth it.
Index round_length(Index least) {
  const auto unit = static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(least / 8 + 1)));
  return unit * fft::next_fast_size(divide_up(least, unit));
}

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

/// Where the tiles lie.
struct Tiling {
  Tiling(const fft::ConvolutionProblem& of_problem, Edge wanted, Index of_parts, bool on_cpu)
      : problem(of_problem),
        edge(edge_for(problem.mode, wanted)),
        parts(of_parts),
        paired_axis(std::ranges::min(problem.axes)),
        input(problem.shape),
        output(problem.shape),
        step(problem.shape),
        origin(problem.first_result) {
    double points = !on_cpu ? gpu_tile_points : problem.axes.size() == 1 ? cpu_line_points : cpu_tile_points;
    // Each axis takes its share of the points that are left. The paired one has the coarser choice, and gets
    // more.
    Index axes_left = std::ssize(problem.axes);
    for (Index axis = 0; axis < std::ssize(problem.shape); ++axis) {
      if (std::ranges::count(problem.axes, axis) == 0) continue;
      const Index together = axis == paired_axis ? parts : 1;
      const auto side = static_cast<Index>(
          std::pow(points * static_cast<double>(together), 1.0 / static_cast<double>(axes_left--)));
      const Index margin = problem.kernel_shape[axis] - 1;
      const Index results = problem.result_shape[axis];
      const Index tiles =
          round_up(divide_up(results, std::max(side, kernels_in_tile * margin + 1) - margin), together);
      input[axis] = round_length(divide_up(results, tiles) + margin);
      output[axis] = input[axis] - margin;
      step[axis] = together * output[axis];
      origin[axis] -= margin;
      points /= static_cast<double>(input[axis]);
    }
  }

  /// Whether one convolution of it all is less work: there the zeros at the two ends share their padding.
  [[nodiscard]] bool is_wasteful() const {
    return edge == Edge::zero && std::ranges::equal(step, problem.result_shape, std::greater_equal()) &&
           2 * parts * element_count(input) > 3 * element_count(problem.period);
  }

  /// Row-major, but with the convolved axes last, as the transforms want them.
  [[nodiscard]] Strides planar_strides(const Shape& shape) const {
    Strides strides = shape;
    Index stride = 1;
    for (const bool convolved : {true, false}) {
      for (Index axis = std::ssize(shape) - 1; axis >= 0; --axis) {
        if ((std::ranges::count(problem.axes, axis) > 0) != convolved) continue;
        strides[axis] = stride;
        stride *= shape[axis];
      }
    }
    return strides;
  }

  /// Moves to the next pair that has the same rows. False after the last.
  bool advance(Shape& corner) const {
    for (std::size_t axis = corner.size() - 1; axis > 0; corner[axis--] = 0) {
      if ((corner[axis] += step[axis]) < problem.result_shape[axis]) return true;
    }
    return false;
  }

  const fft::ConvolutionProblem& problem;
  Edge edge;
  /// The tiles in a complex array, which are neighbours along one axis.
  Index parts;
  Index paired_axis;
  /// The shapes of a tile, the distance between pairs, and where the first tile starts in the signal.
  Shape input;
  Shape output;
  Shape step;
  Shape origin;
};

/// Copies with `inner` as the innermost axis. The last one may be a few channels, too short for that.
void copy_along(std::size_t inner, const Shape& shape, std::size_t bytes, const void* source,
                const Strides& source_strides, void* target, const Strides& target_strides) {
  const auto reordered = [&](Shape values) {
    std::rotate(&values[inner], &values[inner] + 1, &values[0] + values.size());
    return values;
  };
  copy_strided(reordered(shape), bytes, source, reordered(source_strides), target, reordered(target_strides));
}

/// The copies between the signal, a pair of tiles and the result. They move bytes, so one version serves
/// every type of sample.
class TileMover {
 public:
  /// Gives rows of the signal. They stay valid until the next call.
  using ReadRows = std::function<Footprint(Index first, Index count)>;

  TileMover(const Tiling& tiling, Index sample_bytes, void* pair)
      : tiling_(tiling),
        bytes_(sample_bytes),
        pair_(static_cast<std::byte*>(pair)),
        strides_(tiling.planar_strides(tiling.input)),
        inner_axis_(std::ranges::max(tiling.problem.axes)) {
    for (std::size_t axis = 0; axis < tiling.input.size(); ++axis) strides_[axis] *= tiling.parts;
  }

  /// Fills the pair whose results start at `corner`, but for its zeros.
  void gather(const Shape& corner, const ReadRows& read) const {
    for_each_tile(corner, [&](const Shape& own, std::byte* tile) {
      for (const Run& run : runs_along(0, own)) {
        const Index lowest = std::min(run.source, run.source + (run.count - 1) * run.step);
        const Footprint rows = read(lowest, run.step == 0 ? 1 : run.count);
        place({run.target, run.count, run.source - lowest, run.step}, 0, own, rows, tile);
      }
    });
  }

  /// Copies the pair's results into a block that starts at row `first` of the result.
  void scatter(const Shape& corner, Index first, void* block, const Strides& block_strides) const {
    for_each_tile(corner, [&](const Shape& own, const std::byte* tile) {
      Shape shape = own;
      auto* target = static_cast<std::byte*>(block);
      for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        shape[axis] = std::min(tiling_.output[axis], tiling_.problem.result_shape[axis] - own[axis]);
        target += (own[axis] - (axis == 0 ? first : 0)) * block_strides[axis] * bytes_;
        tile += (tiling_.input[axis] - tiling_.output[axis]) * strides_[axis] * bytes_;
      }
      copy_along(inner_axis_, shape, bytes_, tile, strides_, target, block_strides);
    });
  }

 private:
  /// Gives `action` the corner in the result, and the first element, of each tile of a pair.
  template <class Action>
  void for_each_tile(Shape corner, const Action& action) const {
    const Index axis = tiling_.paired_axis;
    for (Index part = 0; part < tiling_.parts && corner[axis] < tiling_.problem.result_shape[axis]; ++part) {
      action(corner, pair_ + part * bytes_);
      corner[axis] += tiling_.output[axis];
    }
  }

  [[nodiscard]] std::vector<Run> runs_along(std::size_t axis, const Shape& corner) const {
    const Index unused =
        std::max<Index>(corner[axis] + tiling_.output[axis] - tiling_.problem.result_shape[axis], 0);
    return runs_of(tiling_.origin[axis] + corner[axis], tiling_.input[axis] - unused,
                   tiling_.problem.shape[axis], tiling_.edge);
  }

  /// Narrows `from` to one run of an axis, and copies each combination with the runs of the later axes.
  void place(const Run& run, std::size_t axis, const Shape& corner, const Footprint& from,
             std::byte* to) const {
    Shape shape = from.shape;
    Strides strides = from.strides;
    const std::byte* first = static_cast<const std::byte*>(from.data) + run.source * strides[axis] * bytes_;
    to += run.target * strides_[axis] * bytes_;
    shape[axis] = run.count;
    strides[axis] *= run.step;
    if (axis + 1 == shape.size()) return copy_along(inner_axis_, shape, bytes_, first, strides, to, strides_);
    for (const Run& next : runs_along(axis + 1, corner))
      place(next, axis + 1, corner, {first, shape, strides, from.element_bytes}, to);
  }

  const Tiling& tiling_;
  Index bytes_;
  std::byte* pair_;
  /// Of one tile, in samples.
  Strides strides_;
  std::size_t inner_axis_;
};

template <class T>
fft::Convolution<std::complex<RealOf<T>>> tile_convolution(const Device& device, const View<const T>& kernel,
                                                           const Tiling& tiling) {
  if (kernel.data() == nullptr) fail(ErrorCode::invalid_argument, "the kernel is null");
  std::vector<T> taps(element_count(kernel.shape()));
  copy_strided(kernel.shape(), sizeof(T), kernel.data(), kernel.strides(), taps.data(),
               row_major_strides(kernel.shape()));
  const std::vector<std::complex<RealOf<T>>> complex_taps(taps.begin(), taps.end());
  return {device,
          View(complex_taps, kernel.shape()),
          {.shape = tiling.input, .axes = tiling.problem.axes, .mode = fft::Mode::circular}};
}

template <class T>
void convolve_in_tiles(const Device& device, const Source<T>& signal, const View<const T>& kernel,
                       const Sink<T>& result, const Tiling& tiling) {
  using Complex = std::complex<RealOf<T>>;
  const fft::Convolution<Complex> convolution = tile_convolution(device, kernel, tiling);
  AlignedArray<Complex> values(element_count(tiling.input));
  const View<Complex> pair(values.data(), tiling.input, tiling.planar_strides(tiling.input));
  const TileMover mover(tiling, sizeof(T), values.data());

  const Index rows = tiling.step[0] + tiling.input[0] - tiling.output[0];
  BlockReader<T> reader(signal, rows);
  std::optional<View<const T>> last_read;
  const TileMover::ReadRows read = [&](Index first, Index count) {
    return footprint_of(last_read.emplace(reader.read(first, count)));
  };
  fill_in_blocks(result, tiling.step[0], [&](Index first, const View<T>& block) {
    // Both tiles' rows at once, so that a stream need not go back.
    const Index begin = std::clamp<Index>(tiling.origin[0] + first, 0, signal.shape()[0]);
    reader.read(begin, std::clamp(tiling.origin[0] + first + rows, begin, signal.shape()[0]) - begin);
    Shape corner{first};
    while (corner.size() < block.shape().size()) corner.push_back(0);
    do {
      std::fill_n(values.data(), values.size(), Complex{});
      mover.gather(corner, read);
      convolution.apply(pair, pair);
      mover.scatter(corner, first, block.data(), block.strides());
    } while (tiling.advance(corner));
  });
}

fft::ConvolutionProblem problem_of(const Shape& signal, const Shape& kernel, const ConvolveOptions& options) {
  if (signal.empty()) fail(ErrorCode::invalid_argument, "a single number has no axis to convolve");
  if (options.edge < Edge::zero || options.edge > Edge::nearest) {
    fail(ErrorCode::invalid_argument, "the edge is not one of the named values");
  }
  return {{.shape = signal, .axes = options.axes, .mode = options.mode}, kernel, device::ElementType::f32};
}

}  // namespace

Shape convolve_shape(const Shape& signal, const Shape& kernel, const ConvolveOptions& options) {
  return problem_of(signal, kernel, options).result_shape;
}

template <class T>
void convolve(const Device& device, const Source<T>& signal, const View<const T>& kernel,
              const Sink<T>& result, const ConvolveOptions& options) {
  const fft::ConvolutionProblem problem = problem_of(signal.shape(), kernel.shape(), options);
  check_streams(signal, result, problem.result_shape);
  if (element_count(problem.result_shape) == 0) return;
  const Tiling tiling(problem, options.edge, is_real<T> ? 2 : 1, device::CpuBackend::of(device) != nullptr);
  if (!tiling.is_wasteful()) return convolve_in_tiles(device, signal, kernel, result, tiling);
  const fft::Convolution<T> untiled(device, kernel,
                                    {.shape = problem.shape, .axes = problem.axes, .mode = problem.mode});
  BlockReader<T> reader(signal, problem.shape[0]);
  fill_in_blocks(result, problem.result_shape[0], [&](Index, const View<T>& block) {
    untiled.apply(reader.read(0, problem.shape[0]), block);
  });
}

#define ARGAND_INSTANTIATE(T)                                                                      \
  template void convolve<T>(const Device&, const Source<T>&, const View<const T>&, const Sink<T>&, \
                            const ConvolveOptions&)
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
