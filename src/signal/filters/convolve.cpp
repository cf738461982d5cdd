// Overlap-save along every convolved axis: a tile's results are the end of its circular convolution with the
// kernel, which is transformed once. On the CPU, a few taps are summed directly.
#include "device/cpu/backend.hpp"
#include "signal/cpu/loops.hpp"
#include "signal/filters/tiles.hpp"

namespace argand::signal {
namespace {

/// Up to so many bytes of taps for each convolved axis, the sums cost less than the transforms.
constexpr Index most_direct_bytes = 256;
/// Planning a transform takes about as long as summing the products of so many bytes.
constexpr Index planning_bytes = 1 << 22;

/// Row-major, and for a correlation reversed and conjugated.
template <class T>
std::vector<T> taps_of(const View<const T>& kernel, const fft::ConvolutionProblem& problem) {
  const T* first = kernel.data();
  Strides strides = kernel.strides();
  for (const Index axis : problem.correlate ? problem.axes : Axes{}) {
    first += (kernel.shape()[axis] - 1) * strides[axis];
    strides[axis] = -strides[axis];
  }
  std::vector<T> taps(element_count(kernel.shape()));
  copy_strided(kernel.shape(), sizeof(T), first, strides, taps.data(), row_major_strides(kernel.shape()));
  if constexpr (!is_real<T>) {
    for (T& tap : taps) tap = problem.correlate ? std::conj(tap) : tap;
  }
  return taps;
}

/// `convolve_pair` is given a pair, and returns where its results lie. `shortcut` may do a block of the
/// result straight from the signal's rows, and says whether it did.
template <class T>
void convolve_tiles(
    const Source<T>& signal, const Sink<T>& result, const Tiling& tiling,
    const std::function<const T*(T* pair)>& convolve_pair,
    const std::function<bool(const View<const T>& rows, const View<T>& block)>& shortcut = {}) {
  AlignedArray<T> pair(tiling.parts * element_count(tiling.input));
  const TileMover mover(tiling, sizeof(T));
  const Index rows = tiling.step[0] + tiling.input[0] - tiling.output[0];
  BlockReader<T> reader(signal, rows);
  std::optional<View<const T>> last_read;
  const TileMover::ReadRows read = [&](Index first, Index count) {
    return footprint_of(last_read.emplace(reader.read(first, count)));
  };
  fill_in_blocks(result, tiling.step[0], [&](Index first, const View<T>& block) {
    // Both tiles' rows at once, so that a stream need not go back.
    const View<const T> known = reader.read_within(tiling.origin[0] + first, rows);
    if (shortcut && shortcut(known, block)) return;
    Shape corner{first};
    while (corner.size() < block.shape().size()) corner.push_back(0);
    do {
      std::fill_n(pair.data(), pair.size(), T{});
      mover.gather(corner, read, pair.data());
      mover.scatter(corner, convolve_pair(pair.data()), first, block.data(), block.strides());
    } while (tiling.advance(corner));
  });
}

template <class T>
void convolve_by_transforms(const Device& device, const Source<T>& signal, const View<const T>& kernel,
                            const Sink<T>& result, const Tiling& tiling) {
  using Complex = std::complex<RealOf<T>>;
  const std::vector<T> taps = taps_of(kernel, tiling.problem);
  const std::vector<Complex> complex_taps(taps.begin(), taps.end());
  const fft::Convolution<Complex> convolution(
      device, View(complex_taps, kernel.shape()),
      {.shape = tiling.input, .axes = tiling.problem.axes, .mode = fft::Mode::circular});
  convolve_tiles<T>(signal, result, tiling, [&](T* values) {
    const View<Complex> pair(reinterpret_cast<Complex*>(values), tiling.input, tiling.strides);
    convolution.apply(pair, pair);
    return values;
  });
}

/// A band is one long line, along which each tap lies at a fixed distance. The sums in its margins are not
/// used.
template <class Real>
void convolve_directly(const Source<Real>& signal, const View<const Real>& kernel, const Sink<Real>& result,
                       const Tiling& tiling) {
  std::vector<cpu::Tap<Real>> taps;
  for (const Real weight : taps_of(kernel, tiling.problem)) {
    Index offset = 0;
    for (Index rest = std::ssize(taps), axis = std::ssize(kernel.shape()) - 1; axis >= 0;
         rest /= kernel.shape()[axis--])
      offset -= rest % kernel.shape()[axis] * tiling.strides[axis];
    taps.push_back({weight, offset});
  }
  const Index first = -taps.back().offset;
  AlignedArray<Real> sums(element_count(tiling.input));
  const auto sum_band = [&](const Real* band) {
    cpu::apply_taps<Real>(taps, band + first, nullptr, &sums[first], sums.size() - first);
    return sums.data();
  };
  // With no margin but along the first axis, a band within the signal needs no copy.
  const bool has_plain_rows = std::ssize(taps) == kernel.shape()[0];
  const auto sum_in_place = [&](const View<const Real>& rows, const View<Real>& block) {
    if (!has_plain_rows || rows.shape() != tiling.input || block.shape() != tiling.output ||
        !is_row_major(rows.shape(), rows.strides()) || !is_row_major(block.shape(), block.strides())) {
      return false;
    }
    cpu::apply_taps<Real>(taps, rows.data() + first, nullptr, block.data(), sums.size() - first);
    return true;
  };
  convolve_tiles<Real>(signal, result, tiling, sum_band, sum_in_place);
}

bool is_better_direct(const fft::ConvolutionProblem& problem, Index sample_bytes) {
  Index taps = 1;
  double band_points = 1;
  for (const Index axis : problem.axes) taps *= problem.kernel_shape[axis];
  if (taps != element_count(problem.kernel_shape)) return false;  // Each channel has a kernel of its own.
  for (std::size_t axis = 0; axis < problem.shape.size(); ++axis)
    band_points *=
        static_cast<double>(problem.result_shape[axis] + (axis == 0 ? 0 : problem.kernel_shape[axis] - 1));
  return static_cast<double>(taps * sample_bytes) <=
         static_cast<double>(most_direct_bytes * std::ssize(problem.axes)) + planning_bytes / band_points;
}

fft::ConvolutionProblem problem_of(const Shape& signal, const Shape& kernel, const ConvolveOptions& options) {
  if (signal.empty()) fail(ErrorCode::invalid_argument, "a single number has no axis to convolve");
  check_edge(options.edge);
  return {{signal, options.axes, options.mode, options.correlate}, kernel, device::ElementType::f32};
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
  if (kernel.data() == nullptr) fail(ErrorCode::invalid_argument, "the kernel is null");
  const bool on_cpu = device::CpuBackend::of(device) != nullptr;
  if constexpr (is_real<T>) {
    if (on_cpu && is_better_direct(problem, sizeof(T)))
      return convolve_directly(signal, kernel, result, Tiling::in_bands(problem, options.edge));
  }
  const Tiling tiling = Tiling::for_transforms(problem, options.edge, is_real<T> ? 2 : 1, on_cpu);
  if (!tiling.is_wasteful()) return convolve_by_transforms(device, signal, kernel, result, tiling);
  const fft::Convolution<T> untiled(device, kernel,
                                    {problem.shape, problem.axes, problem.mode, problem.correlate});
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
