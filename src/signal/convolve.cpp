// Overlap-save along every convolved axis. A tile of the result with R points needs R + K − 1 of the signal,
// extended by the edge rule, and is their `valid` convolution with the K taps. All tiles have one shape, so
// the kernel is transformed once.
#include <cmath>

#include "device/cpu/backend.hpp"
#include "fft/convolution_problem.hpp"
#include "signal/blocks.hpp"

namespace argand::signal {
namespace {

/// The points of one channel of a tile. Smaller ones spend more on their overlap; larger ones leave the CPU's
/// caches. A GPU needs large ones to outweigh its launches.
constexpr double cpu_line_points = 1 << 15;
constexpr double cpu_tile_points = 1 << 19;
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
    if (at != phase && (edge == Edge::zero || edge == Edge::nearest)) {
      run = {done, at < 0 ? -at : count, at < 0 ? 0 : length - 1, 0};
    } else if (edge == Edge::reflect && modulo(at, 2 * length) >= length) {
      run = {done, length - phase, length - 1 - phase, -1};
    }
    run.count = std::min(run.count, count - done);
    done += run.count;
    if (run.step != 0 || edge == Edge::nearest) runs.push_back(run);
  }
  return runs;
}

/// Where the tiles lie. It knows no type of sample.
struct Tiling {
  Tiling(const fft::ConvolutionProblem& of_problem, Edge wanted, bool on_cpu)
      : problem(of_problem),
        edge(problem.mode == fft::Mode::circular ? Edge::wrap
             : problem.mode == fft::Mode::valid  ? Edge::zero
                                                 : wanted),
        input(problem.shape),
        output(problem.shape),
        origin(problem.first_result) {
    const double points = !on_cpu                    ? gpu_tile_points
                          : problem.axes.size() == 1 ? cpu_line_points
                                                     : cpu_tile_points;
    const auto side = static_cast<Index>(std::pow(points, 1.0 / static_cast<double>(problem.axes.size())));
    const Index halved_axis = std::ranges::max(problem.axes);
    for (const Index axis : problem.axes) {
      const Index margin = problem.kernel_shape[axis] - 1;
      const Index results = problem.result_shape[axis];
      const Index tiles = divide_up(results, std::max({side, kernels_in_tile * margin, Index{1}}) - margin);
      input[axis] = fft::next_fast_size(divide_up(results, tiles) + margin,
                                        axis == halved_axis ? fft::Kind::real : fft::Kind::complex);
      output[axis] = input[axis] - margin;
      origin[axis] -= margin;
      count *= divide_up(results, output[axis]);
    }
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

  /// Moves to the next tile that has the same rows. False after the last.
  bool advance(Shape& corner) const {
    for (std::size_t axis = corner.size() - 1; axis > 0; corner[axis--] = 0) {
      if ((corner[axis] += output[axis]) < problem.result_shape[axis]) return true;
    }
    return false;
  }

  const fft::ConvolutionProblem& problem;
  Edge edge;
  /// The shapes of a tile, and where the first one starts in the signal.
  Shape input;
  Shape output;
  Shape origin;
  Index count = 1;
};

/// Copies in the order of the first layout's memory, which keeps the inner loop long where the other
/// interleaves a few channels.
void copy_planes(const Strides& planar, const Shape& shape, std::size_t bytes, const void* source,
                 const Strides& source_strides, void* target, const Strides& target_strides) {
  std::vector<std::size_t> order(shape.size());
  for (std::size_t axis = 0; axis < order.size(); ++axis) order[axis] = axis;
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t axis) { return planar[axis]; });
  const auto sorted = [&](const Shape& values) {
    Shape result;
    for (const std::size_t axis : order) result.push_back(values[axis]);
    return result;
  };
  copy_strided(sorted(shape), bytes, source, sorted(source_strides), target, sorted(target_strides));
}

template <class T>
class TiledConvolution {
 public:
  TiledConvolution(const Device& device, const View<const T>& kernel, const Tiling& tiling)
      : tiling_(tiling),
        convolution_(device, kernel,
                     {.shape = tiling.input, .axes = tiling.problem.axes, .mode = fft::Mode::valid}),
        input_(element_count(tiling.input)),
        output_(element_count(tiling.output)),
        input_strides_(tiling.planar_strides(tiling.input)),
        output_strides_(tiling.planar_strides(tiling.output)) {}

  void run(const Source<T>& signal, const Sink<T>& result) {
    BlockReader<T> reader(signal, tiling_.input[0]);
    fill_in_blocks(result, tiling_.output[0], [&](Index first, const View<T>& block) {
      Shape corner{first};
      while (corner.size() < block.shape().size()) corner.push_back(0);
      do {
        gather(reader, corner);
        convolution_.apply(View(input_.data(), tiling_.input, input_strides_),
                           View(output_.data(), tiling_.output, output_strides_));
        scatter(corner, block);
      } while (tiling_.advance(corner));
    });
  }

 private:
  [[nodiscard]] std::vector<Run> runs_along(std::size_t axis, const Shape& corner) const {
    const Index unused =
        std::max<Index>(corner[axis] + tiling_.output[axis] - tiling_.problem.result_shape[axis], 0);
    return runs_of(tiling_.origin[axis] + corner[axis], tiling_.input[axis] - unused,
                   tiling_.problem.shape[axis], tiling_.edge);
  }

  void gather(BlockReader<T>& reader, const Shape& corner) {
    std::fill_n(input_.data(), input_.size(), T{});
    for (const Run& run : runs_along(0, corner)) {
      const Index lowest = std::min(run.source, run.source + (run.count - 1) * run.step);
      const View<const T> rows = reader.read(lowest, run.step == 0 ? 1 : run.count);
      place({run.target, run.count, run.source - lowest, run.step}, 0, corner, rows, input_.data());
    }
  }

  /// Narrows `from` to one run of an axis, and copies each combination with the runs of the later axes.
  void place(const Run& run, std::size_t axis, const Shape& corner, const View<const T>& from, T* to) const {
    Shape shape = from.shape();
    Strides strides = from.strides();
    const T* first = from.data() + run.source * strides[axis];
    to += run.target * input_strides_[axis];
    shape[axis] = run.count;
    strides[axis] *= run.step;
    if (axis + 1 == shape.size())
      return copy_planes(input_strides_, shape, sizeof(T), first, strides, to, input_strides_);
    for (const Run& next : runs_along(axis + 1, corner))
      place(next, axis + 1, corner, {first, shape, strides}, to);
  }

  void scatter(const Shape& corner, const View<T>& block) const {
    Shape shape = block.shape();
    T* target = block.data();
    for (std::size_t axis = 1; axis < shape.size(); ++axis) {
      shape[axis] = std::min(tiling_.output[axis], shape[axis] - corner[axis]);
      target += corner[axis] * block.strides()[axis];
    }
    copy_planes(output_strides_, shape, sizeof(T), output_.data(), output_strides_, target, block.strides());
  }

  const Tiling& tiling_;
  fft::Convolution<T> convolution_;
  AlignedArray<T> input_;
  AlignedArray<T> output_;
  Strides input_strides_;
  Strides output_strides_;
};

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
              const ConvolveOptions& options, const Sink<T>& result) {
  const fft::ConvolutionProblem problem = problem_of(signal.shape(), kernel.shape(), options);
  check_streams(signal, result, problem.result_shape);
  if (element_count(problem.result_shape) == 0) return;
  const Tiling tiling(problem, options.edge, device::CpuBackend::of(device) != nullptr);
  if (tiling.count > 1 || tiling.edge != Edge::zero) {
    return TiledConvolution<T>(device, kernel, tiling).run(signal, result);
  }
  // Zeros at the two ends can share their padding.
  const fft::Convolution<T> whole(device, kernel,
                                  {.shape = problem.shape, .axes = problem.axes, .mode = problem.mode});
  BlockReader<T> reader(signal, problem.shape[0]);
  fill_in_blocks(result, problem.result_shape[0],
                 [&](Index, const View<T>& block) { whole.apply(reader.read(0, problem.shape[0]), block); });
}

#define ARGAND_INSTANTIATE(T)                                                                              \
  template void convolve<T>(const Device&, const Source<T>&, const View<const T>&, const ConvolveOptions&, \
                            const Sink<T>&)
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);

}  // namespace argand::signal
