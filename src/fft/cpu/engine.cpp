// Row-major arrays follow a schedule that is made with the plan. Any others take one sweep after another: the
// first moves the data from the input to the output, and the others work there in place. An inverse real
// transform must do its real axis last, and the output is too small for the steps before, so those work in
// scratch.
#include "fft/cpu/engine.hpp"

#include "base/error.hpp"
#include "base/scratch_pool.hpp"
#include "fft/cpu/axis_sweep.hpp"
#include "fft/cpu/schedule/schedule.hpp"

namespace argand::fft::cpu {
namespace {

class SweepingEngine final : public Engine {
 public:
  SweepingEngine(const Problem& problem, Planner& planner, const ChosenProfile& chosen, int threads)
      : problem_(problem),
        chosen_(chosen),
        threads_(threads),
        scale_{static_cast<double>(problem.scale(Direction::forward)),
               static_cast<double>(problem.scale(Direction::inverse))},
        spectrum_strides_(row_major_strides(problem.spectrum_shape)) {
    // The real axis comes first, and otherwise the one that is likely to be contiguous.
    std::vector<Index> axes(problem.axes.begin(), problem.axes.end());
    std::reverse(axes.begin(), axes.end());
    std::sort(axes.begin() + (problem.kind == Kind::real ? 1 : 0), axes.end(), std::greater());
    for (const Index axis : axes) {
      const Kind kind = problem.kind == Kind::real && !steps_.empty() ? Kind::complex : problem.kind;
      const Index length = problem.shape[axis];
      if (kind == Kind::complex && length == 1 && !steps_.empty()) continue;
      steps_.push_back({static_cast<std::size_t>(axis),
                        planner.plan_axis(kind, problem.norm, length, length < element_count(problem.shape),
                                          spectrum_strides_[axis])});
    }
    if (problem.kind == Kind::real && steps_.size() > 1) {
      staging_bytes_ =
          Work::scratch_for<std::byte>(element_count(problem.spectrum_shape) * planner.complex_bytes());
    }
    for (const Direction direction : {Direction::forward, Direction::inverse}) prepare_row_major(direction);
  }

  void run(Direction direction, const void* input, const Strides& input_strides, void* output,
           const Strides& output_strides) const override {
    const auto run_through = [&](void* between) {
      const std::size_t last = steps_.size() - 1;
      for (std::size_t step = 0; step <= last; ++step) {
        const AxisSweep along = sweep(step, direction, input_strides, output_strides, input == output);
        const ScratchPool::Lease scratch(scratch_, along.scratch_bytes());
        along.run(step == 0 ? input : between, step == last ? output : between,
                  {direction, step == 0 ? scale_[static_cast<int>(direction)] : 1, scratch.data()});
      }
    };
    if (!is_staged(direction)) return run_through(output);
    const ScratchPool::Lease staging(staging_, staging_bytes_);
    run_through(staging.data());
  }

  [[nodiscard]] bool takes_rows(Direction direction) const override {
    return row_major_[static_cast<int>(direction)][0]->takes_rows();
  }

  void run_rows(Direction direction, const RowSource& input, void* output) const override {
    const auto way = static_cast<int>(direction);
    const ScratchPool::Lease scratch(scratch_, row_major_[way][0]->scratch_bytes());
    row_major_[way][0]->run_rows(input, output, {direction, scale_[way], scratch.data()});
  }

  [[nodiscard]] std::string describe() const override {
    return fmt::format("by the {} profile{}{}\n{}", chosen_.origin,
                       chosen_.complaint.empty() ? "" : ", since ", chosen_.complaint,
                       row_major_[0][0]->describe());
  }

 private:
  void prepare_row_major(Direction direction) {
    const auto way = static_cast<int>(direction);
    for (const bool in_place : {false, true}) {
      if (in_place && problem_.kind == Kind::real) continue;
      row_major_[way][in_place] =
          make_schedule({steps_, problem_.spectrum_shape, direction, in_place, threads_});
    }
    const KernelCall general{
        run_schedule, {0, 0, 1, 0, direction == Direction::inverse, scale_[way], this, nullptr, nullptr}};
    for (const bool roomy : {false, true})
      shortcut_[way][roomy] = row_major_[way][0]->bind(scale_[way], roomy).value_or(general);
  }

  static void run_schedule(const ShortLines& call, const void* input, void* output) {
    const auto& engine = *static_cast<const SweepingEngine*>(call.table);
    engine.run_with_scratch(*engine.row_major_[call.inverse][input == output], input, output,
                            {call.inverse ? Direction::inverse : Direction::forward, call.scale, nullptr});
  }

  [[nodiscard]] bool is_staged(Direction direction) const {
    return direction == Direction::inverse && staging_bytes_ > 0;
  }

  [[nodiscard]] AxisSweep sweep(std::size_t number, Direction direction, const Strides& input_strides,
                                const Strides& output_strides, bool in_place) const {
    const bool staged = is_staged(direction);
    const bool leaves_staging = staged && number + 1 == steps_.size();
    const PlannedAxis& step = steps_[staged ? steps_.size() - 1 - number : number];
    const Strides& between = staged ? spectrum_strides_ : output_strides;
    const AxisSweep::Layout layout{problem_.spectrum_shape, number == 0 ? input_strides : between,
                                   leaves_staging ? output_strides : between,
                                   number == 0 ? in_place : !leaves_staging};
    return {step.plan, step.axis, direction, layout, threads_};
  }

  void run_with_scratch(const Schedule& schedule, const void* input, void* output, Work work) const {
    const Index bytes = schedule.scratch_bytes();
    if (bytes == 0) return schedule.run(input, output, work);
    if (bytes <= stack_scratch_bytes) return run_on_stack(schedule, input, output, work);
    const ScratchPool::Lease scratch(scratch_, bytes);
    work.scratch = scratch.data();
    schedule.run(input, output, work);
  }

  [[gnu::noinline]] static void run_on_stack(const Schedule& schedule, const void* input, void* output,
                                             Work work) {
    alignas(cache_line_bytes) std::byte scratch[stack_scratch_bytes];
    work.scratch = scratch;
    schedule.run(input, output, work);
  }

  Problem problem_;
  const ChosenProfile& chosen_;
  int threads_;
  double scale_[2];
  Strides spectrum_strides_;
  std::vector<PlannedAxis> steps_;
  Index staging_bytes_ = 0;
  /// By direction, and by whether it is in place.
  std::unique_ptr<Schedule> row_major_[2][2];
  mutable ScratchPool scratch_;
  mutable ScratchPool staging_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(const Problem& problem, Cores cores, const ChosenProfile& chosen) {
  for (const Index axis : problem.axes) {
    // Such a line could not be held, and its tables alone might take minutes and all the memory.
    if (problem.shape[axis] >
        physical_memory_bytes() / static_cast<Index>(device::element_bytes(problem.signal_type()))) {
      fail(ErrorCode::out_of_memory, "a line of {} points does not fit this machine's {:.1f} GiB of memory",
           problem.shape[axis], static_cast<double>(physical_memory_bytes()) / (1 << 30));
    }
  }
  Planner planner(problem.precision, cores.targets, chosen.profile, problem.effort);
  return std::make_unique<SweepingEngine>(problem, planner, chosen, cores.threads);
}

}  // namespace argand::fft::cpu
