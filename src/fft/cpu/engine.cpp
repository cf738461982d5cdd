// A transform of several axes, one sweep after another. The first sweep moves the data from the input to the
// output, and the others work there in place. An inverse real transform must do its real axis last, and the
// output is too small for the steps before, so those work in scratch.
#include "fft/cpu/engine.hpp"

#include "base/error.hpp"
#include "base/scratch_pool.hpp"
#include "fft/cpu/axis_sweep.hpp"

namespace argand::fft::cpu {
namespace {

class SweepingEngine final : public Engine {
 public:
  SweepingEngine(const Problem& problem, Planner& planner, int threads)
      : problem_(problem),
        threads_(threads),
        scale_{static_cast<double>(problem.scale(Direction::forward)),
               static_cast<double>(problem.scale(Direction::inverse))},
        signal_strides_(row_major_strides(problem.shape)),
        spectrum_strides_(row_major_strides(problem.spectrum_shape)) {
    // The real axis comes first, and otherwise the one that is likely to be contiguous.
    std::vector<Index> axes(problem.axes.begin(), problem.axes.end());
    std::reverse(axes.begin(), axes.end());
    std::sort(axes.begin() + (problem.kind == Kind::real ? 1 : 0), axes.end(), std::greater());
    for (const Index axis : axes) {
      const Kind kind = problem.kind == Kind::real && !steps_.empty() ? Kind::complex : problem.kind;
      const Index length = problem.shape[axis];
      if (kind == Kind::complex && length == 1 && !steps_.empty()) continue;
      steps_.push_back(
          {static_cast<std::size_t>(axis),
           planner.plan_axis(kind, problem.norm, length, length < element_count(problem.shape))});
    }
    if (problem.kind == Kind::real && steps_.size() > 1) {
      staging_bytes_ =
          Work::scratch_for<std::byte>(element_count(problem.spectrum_shape) * planner.complex_bytes());
    }
    for (const bool in_place : {false, true}) {
      for (std::size_t step = 0; step < steps_.size(); ++step) {
        row_major_[0][in_place].push_back(
            sweep(step, Direction::forward, signal_strides_, spectrum_strides_, in_place));
        row_major_[1][in_place].push_back(
            sweep(step, Direction::inverse, spectrum_strides_, signal_strides_, in_place));
      }
    }
    for (int way = 0; way < 2 && steps_.size() == 1; ++way)
      shortcut_[way] = row_major_[way][0][0].bind(scale_[way]);
  }

  void run(Direction direction, const void* input, const Strides& input_strides, void* output,
           const Strides& output_strides) const override {
    run_sweeps(direction, input, output, [&](std::size_t step) {
      return sweep(step, direction, input_strides, output_strides, input == output);
    });
  }

  void sweep_row_major(Direction direction, const void* input, void* output) const override {
    const std::vector<AxisSweep>& sweeps = row_major_[static_cast<int>(direction)][input == output];
    run_sweeps(direction, input, output, [&](std::size_t step) -> const AxisSweep& { return sweeps[step]; });
  }

  [[nodiscard]] std::string describe() const override {
    std::string text;
    for (std::size_t step = 0; step < steps_.size(); ++step) {
      text += fmt::format("{}axis {}: {}", step > 0 ? "\n" : "", steps_[step].axis,
                          row_major_[0][0][step].describe());
    }
    return text;
  }

 private:
  struct Step {
    std::size_t axis;
    AxisPlan plan;
  };

  [[nodiscard]] bool is_staged(Direction direction) const {
    return direction == Direction::inverse && staging_bytes_ > 0;
  }

  [[nodiscard]] AxisSweep sweep(std::size_t number, Direction direction, const Strides& input_strides,
                                const Strides& output_strides, bool in_place) const {
    const bool staged = is_staged(direction);
    const bool leaves_staging = staged && number + 1 == steps_.size();
    const Step& step = steps_[staged ? steps_.size() - 1 - number : number];
    const Strides& between = staged ? spectrum_strides_ : output_strides;
    const AxisSweep::Layout layout{problem_.spectrum_shape, number == 0 ? input_strides : between,
                                   leaves_staging ? output_strides : between,
                                   number == 0 ? in_place : !leaves_staging};
    return {step.plan, step.axis, direction, layout, threads_};
  }

  template <class SweepOf>
  void run_sweeps(Direction direction, const void* input, void* output, const SweepOf& sweep_of) const {
    const double scale = scale_[static_cast<int>(direction)];
    const auto run_through = [&](void* between) {
      const std::size_t last = steps_.size() - 1;
      for (std::size_t step = 0; step <= last; ++step) {
        run_sweep(sweep_of(step), step == 0 ? input : between, step == last ? output : between,
                  step == 0 ? scale : 1);
      }
    };
    if (!is_staged(direction)) return run_through(output);
    const ScratchPool::Lease staging(staging_, staging_bytes_);
    run_through(staging.data());
  }

  void run_sweep(const AxisSweep& sweep, const void* input, void* output, double scale) const {
    if (sweep.scratch_bytes() == 0) return sweep.run(input, output, scale, nullptr);
    run_with_scratch(sweep, input, output, scale);
  }

  [[gnu::noinline]] void run_with_scratch(const AxisSweep& sweep, const void* input, void* output,
                                          double scale) const {
    if (sweep.scratch_bytes() <= stack_scratch_bytes) {
      alignas(cache_line_bytes) std::byte scratch[stack_scratch_bytes];
      return sweep.run(input, output, scale, scratch);
    }
    const ScratchPool::Lease scratch(scratch_, sweep.scratch_bytes());
    sweep.run(input, output, scale, scratch.data());
  }

  Problem problem_;
  int threads_;
  double scale_[2];
  Strides signal_strides_;
  Strides spectrum_strides_;
  std::vector<Step> steps_;
  Index staging_bytes_ = 0;
  /// By direction, and by whether it is in place.
  std::vector<AxisSweep> row_major_[2][2];
  mutable ScratchPool scratch_;
  mutable ScratchPool staging_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(const Problem& problem, const device::CpuBackend& cpu) {
  for (const Index axis : problem.axes) {
    // Such a line could not be held, and its tables alone might take minutes and all the memory.
    if (problem.shape[axis] >
        physical_memory_bytes() / static_cast<Index>(device::element_bytes(problem.signal_type()))) {
      fail(ErrorCode::out_of_memory, "a line of {} points does not fit this machine's {:.1f} GiB of memory",
           problem.shape[axis], static_cast<double>(physical_memory_bytes()) / (1 << 30));
    }
  }
  Planner planner(problem.precision, cpu.targets(), general_profile);
  return std::make_unique<SweepingEngine>(problem, planner, cpu.threads());
}

}  // namespace argand::fft::cpu
