// One axis of an array, transformed wherever the other axes lead.
//
// The other axes are sorted and merged. The one with the smallest stride is the batch, which a task takes a
// block of, and the rest are loops around it. Blocks do not depend on the number of threads, so neither do
// the results.
//
// The planner has chosen the methods without knowing the strides. A sweep picks the route by which the data
// reaches one of them.
#pragma once

#include "fft/cpu/plan/planner.hpp"

namespace argand::fft::cpu {

class AxisSweep {
 public:
  /// The two arrays, which have this shape except along the axis.
  struct Layout {
    const Shape& shape;
    const Strides& input_strides;
    const Strides& output_strides;
    bool in_place;
  };

  AxisSweep(const AxisPlan& plan, std::size_t axis, Direction direction, const Layout& layout, int threads);

  /// Of `outer`, it takes the scale, the scratch and what to prefetch.
  void run(const void* input, void* output, const Work& outer) const {
    if (!is_one_call_) return run_tasks(input, output, outer);
    if (route_ == Route::columns) {
      return plan_->batch.columns->run_stacked(
          {input, along_.input_stride, output, along_.output_stride, batch_.count}, outer_count_,
          {direction_, outer.scale, outer.scratch});
    }
    line_->run({input, batch_.input_stride, output, batch_.output_stride, batch_.count},
               {direction_, outer.scale, outer.scratch, line_threads_, beyond_cache_ || outer.beyond_cache,
                outer.next_input, outer.next_output});
  }

  /// A quicker way to `run` a small problem, if there is one. See `LineTransform::bind`.
  [[nodiscard]] std::optional<KernelCall> bind(double scale, bool roomy) const {
    if (!is_one_call_ || route_ != Route::lines || (beyond_cache_ && batch_.count > 1) || line_threads_ > 1)
      return {};
    return line_->bind({nullptr, batch_.input_stride, nullptr, batch_.output_stride, batch_.count},
                       {direction_, scale, nullptr}, roomy);
  }

  [[nodiscard]] Index scratch_bytes() const { return workers_ * worker_bytes_; }
  [[nodiscard]] std::string describe() const;

 private:
  enum class Route {
    lines,             ///< The axis is contiguous.
    columns,           ///< The batch is contiguous.
    buffered_lines,    ///< A side where the axis is not contiguous is copied to or from lines.
    buffered_columns,  ///< Short lines are copied into columns and back.
  };

  struct Loop {
    Index count;
    Index input_stride;
    Index output_stride;
  };

  void find_loops(const Layout& layout, std::size_t axis);
  void choose_route(int threads, bool in_place);
  [[nodiscard]] Index buffer_stride(Side side) const;
  [[nodiscard]] Index buffer_bytes(Side side) const;
  void run_tasks(const void* input, void* output, const Work& outer) const;
  void run_block(const void* input, void* output, Index count, Work work) const;

  const AxisPlan* plan_;
  const LineTransform* line_;
  Direction direction_;
  Side input_;
  Side output_;
  /// The strides of the axis itself.
  Loop along_;
  Loop batch_{1, 0, 0};
  Route route_ = Route::lines;
  bool is_one_call_ = false;
  bool beyond_cache_ = false;
  Panels blocks_{1, 1};
  Index widest_block_ = 1;
  /// Threads share either the blocks or each line.
  int workers_ = 1;
  int line_threads_ = 1;
  Index worker_bytes_ = 0;
  Index outer_count_ = 1;
  std::size_t outer_rank_ = 0;
  Loop outer_[Shape::max_rank];  // Fastest first.
};

}  // namespace argand::fft::cpu
