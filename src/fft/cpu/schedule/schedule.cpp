#include "fft/cpu/schedule/schedule.hpp"

#include <fmt/core.h>

#include <numeric>

#include "base/thread_pool.hpp"
#include "fft/cpu/axis_sweep.hpp"

namespace argand::fft::cpu {
namespace {

class OneSweep final : public Schedule {
 public:
  OneSweep(const Task& task, const PlannedAxis& axis, const Shape& input, const Shape& output, bool in_place)
      : axis_(axis.axis),
        sweep_(axis.plan, axis.axis, task.direction,
               {output, row_major_strides(input), row_major_strides(output), in_place}, task.threads) {}

  void run(const void* input, void* output, const Work& work) const override {
    sweep_.run(input, output, work);
  }
  [[nodiscard]] std::optional<KernelCall> bind(double scale, bool roomy) const override {
    return sweep_.bind(scale, roomy);
  }
  [[nodiscard]] Index scratch_bytes() const override { return sweep_.scratch_bytes(); }
  [[nodiscard]] std::string describe() const override {
    return fmt::format("axis {}: {}", axis_, sweep_.describe());
  }

 private:
  std::size_t axis_;
  AxisSweep sweep_;
};

class InTurn final : public Schedule {
 public:
  /// Where the data lies between the two.
  enum class Between { output, input, scratch };

  InTurn(std::unique_ptr<Schedule> first, std::unique_ptr<Schedule> second, Between between, Index bytes)
      : first_(std::move(first)),
        second_(std::move(second)),
        between_(between),
        staging_bytes_(between == Between::scratch ? Work::scratch_for<std::byte>(bytes) : 0) {}

  void run(const void* input, void* output, const Work& work) const override {
    Work rest = work;
    void* staging = rest.take<std::byte>(staging_bytes_);
    void* middle = between_ == Between::output  ? output
                   : between_ == Between::input ? const_cast<void*>(input)
                                                : staging;
    first_->run(input, middle, rest);
    second_->run(middle, output, {work.direction, 1, rest.scratch});
  }
  [[nodiscard]] Index scratch_bytes() const override {
    return staging_bytes_ + std::max(first_->scratch_bytes(), second_->scratch_bytes());
  }
  [[nodiscard]] std::string describe() const override {
    return first_->describe() + "\n" + second_->describe();
  }

 private:
  std::unique_ptr<Schedule> first_;
  std::unique_ptr<Schedule> second_;
  Between between_;
  Index staging_bytes_;
};

class InBlocks final : public Schedule {
 public:
  /// `members` are all that lies outside the task's outermost axis.
  InBlocks(const Task& task, const Panels& members)
      : blocks_(members.count()),
        input_step_(task.bytes_of(task.input_side()) / members.total * members.width),
        output_step_(task.bytes_of(task.output_side()) / members.total * members.width),
        beyond_cache_(2 * blocks_ * output_step_ > task.caches().second_level_bytes),
        is_near_(8 * output_step_ <= task.caches().second_level_bytes) {
    const int threads = threads_for(blocks_ * output_step_, task.threads);
    const bool shares_blocks = blocks_ >= tasks_per_thread * threads || output_step_ < 2 * bytes_per_thread;
    workers_ = shares_blocks ? threads : 1;
    const auto schedule_of = [&](Index count) {
      Task part = task;
      part.threads = shares_blocks ? 1 : threads;
      for (std::size_t axis = 0; axis < task.outermost().axis; ++axis) part.shape[axis] = 1;
      part.shape[0] = count;
      return make_schedule(part);
    };
    block_ = schedule_of(members.width);
    worker_bytes_ = block_->scratch_bytes();
    if (members.width_of(blocks_ - 1) == members.width) return;
    last_block_ = schedule_of(members.width_of(blocks_ - 1));
    worker_bytes_ = std::max(worker_bytes_, last_block_->scratch_bytes());
  }

  void run(const void* input, void* output, const Work& work) const override {
    const bool beyond_cache = beyond_cache_ || work.beyond_cache || work.next_input != nullptr;
    const Panels tasks{blocks_, divide_up(task_bytes, output_step_)};
    parallel_for(tasks.count(), workers_, [&](Index task, int worker) {
      Work own{work.direction, work.scale, work.scratch + worker * worker_bytes_, 1, beyond_cache};
      for (Index block = task * tasks.width, end = block + tasks.width_of(task); block < end; ++block) {
        const auto* from = static_cast<const std::byte*>(input) + block * input_step_;
        auto* to = static_cast<std::byte*>(output) + block * output_step_;
        const bool is_last = block + 1 == blocks_;
        if (beyond_cache && is_near_) {
          own.next_input = is_last ? work.next_input : from + input_step_;
          own.next_output = is_last ? work.next_output : to + output_step_;
        }
        (is_last && last_block_ ? last_block_ : block_)->run(from, to, own);
      }
    });
  }
  [[nodiscard]] Index scratch_bytes() const override { return workers_ * worker_bytes_; }
  [[nodiscard]] std::string describe() const override {
    return fmt::format("{}; so far in {} blocks on {}", block_->describe(), blocks_,
                       describe_threads(workers_));
  }

 private:
  Index blocks_;
  /// In bytes.
  Index input_step_;
  Index output_step_;
  bool beyond_cache_;
  /// Whether a block is so small that the whole of the next can be prefetched.
  bool is_near_;
  int workers_;
  Index worker_bytes_;
  std::unique_ptr<Schedule> block_;
  /// Null if it is like the others.
  std::unique_ptr<Schedule> last_block_;
};

/// Whether the outermost axis has all the other transformed ones inside it.
bool is_nested(const Task& task) {
  const auto is_inside = [&](const PlannedAxis& other) { return other.axis >= task.outermost().axis; };
  return std::all_of(task.axes.begin(), task.axes.end(), is_inside);
}

/// As many members as fill a third of the first-level cache, or whole vectors of short real lines.
Panels blocks_of(const Task& task) {
  Index members = 1;
  for (std::size_t axis = 0; axis < task.outermost().axis; ++axis) members *= task.shape[axis];
  const Index member_bytes = task.bytes_of(task.output_side()) / members;
  const AxisPlan& first = task.axes.front().plan;
  const Index lines = member_bytes / (task.output_side().length * task.output_side().element_bytes);
  const Index abreast = first.batch.lines ? first.batch.lines->lines_abreast() : 1;
  const Index least = lines >= 4 * abreast ? 1 : abreast / std::gcd(abreast, lines);
  return {members, round_up(std::max<Index>(task.caches().first_level_bytes / 3 / member_bytes, 1), least)};
}

}  // namespace

Shape Task::shape_of(Side side) const {
  Shape its = shape;
  its[axes.front().axis] = side.length;
  return its;
}

Task Task::inner() const {
  Task part = *this;
  part.axes = axes.first(axes.size() - 1);
  return part;
}

std::unique_ptr<Schedule> make_schedule(const Task& task) {
  const Shape input = task.shape_of(task.input_side());
  const Shape output = task.shape_of(task.output_side());
  if (task.axes.size() == 1)
    return std::make_unique<OneSweep>(task, task.outermost(), input, output, task.in_place);
  if (is_nested(task)) {
    const Panels blocks = blocks_of(task);
    if (blocks.count() > 1) return std::make_unique<InBlocks>(task, blocks);
    if (auto placed = blocks.total == 1 ? make_placed_schedule(task) : nullptr) return placed;
  }
  if (task.output_side().element_bytes >= task.input_side().element_bytes) {
    // Out of place, the last packet of a row can overlap its neighbour without a copy.
    const Index bytes = task.bytes_of(task.output_side());
    const bool is_ragged = output.back() * task.output_side().element_bytes % cache_line_bytes != 0;
    const bool staged = is_ragged && 2 * bytes <= task.caches().first_level_bytes;
    Task inner = task.inner();
    inner.in_place &= !staged;
    return std::make_unique<InTurn>(
        make_schedule(inner), std::make_unique<OneSweep>(task, task.outermost(), output, output, !staged),
        staged ? InTurn::Between::scratch : InTurn::Between::output, bytes);
  }
  // An inverse real transform must do its real axis last, and the output is too small for the steps before.
  Task inner = task.inner();
  inner.owns_input = true;
  const Index bytes = task.bytes_of(task.input_side());
  const bool in_place = task.owns_input && bytes > task.caches().second_level_bytes;
  return std::make_unique<InTurn>(std::make_unique<OneSweep>(task, task.outermost(), input, input, in_place),
                                  make_schedule(inner),
                                  in_place ? InTurn::Between::input : InTurn::Between::scratch, bytes);
}

}  // namespace argand::fft::cpu
