#include "fft/cpu/axis_sweep.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "base/layout.hpp"
#include "base/thread_pool.hpp"

namespace argand::fft::cpu {
namespace {

/// Strided lines are copied this many bytes abreast, unless the buffer would outgrow half the second-level
/// cache.
constexpr Index buffered_row_bytes = 128;

/// The width of the buffer that turns short lines into columns: it and its twin fill the first-level cache.
constexpr Index turned_row_bytes(Index rows) { return rows <= 32 ? 512 : rows <= 128 ? 256 : 128; }

/// The strides of a block of lines.
struct BlockStrides {
  Index between_lines;
  Index along;
};

void copy_block(Index lines, Side side, Transpose transpose, const void* source, BlockStrides from,
                void* target, BlockStrides to) {
  if (from.between_lines == 1 && to.along == 1) {
    transpose(source, from.along, target, to.between_lines, side.length, lines);
  } else if (from.along == 1 && to.between_lines == 1) {
    transpose(source, from.between_lines, target, to.along, lines, side.length);
  } else {
    copy_strided({lines, side.length}, side.element_bytes, source, {from.between_lines, from.along}, target,
                 {to.between_lines, to.along});
  }
}

}  // namespace

AxisSweep::AxisSweep(const AxisPlan& plan, std::size_t axis, Direction direction, const Layout& layout,
                     int threads)
    : plan_(&plan),
      line_(plan.line.get()),
      direction_(direction),
      input_(plan.line->input_side(direction)),
      output_(plan.line->output_side(direction)),
      along_{1, input_.length > 1 ? layout.input_strides[axis] : 1,
             output_.length > 1 ? layout.output_strides[axis] : 1} {
  find_loops(layout, axis);
  if (plan.batch.lines != nullptr) {
    const Index lanes = round_up(batch_.count, plan.batch.lines->lines_abreast());
    if (static_cast<double>(batch_.count) * plan.batch.gain >= static_cast<double>(lanes))
      line_ = plan.batch.lines.get();
  }
  const Index bytes = outer_count_ * batch_.count * output_.length * output_.element_bytes;
  choose_route(threads_for(bytes, threads), layout.in_place);
  // Lines only prefetch, which pays sooner than the streaming of columns.
  beyond_cache_ =
      bytes >= (route_ == Route::lines ? plan.caches.second_level_bytes : plan.caches.last_level_bytes);
}

void AxisSweep::find_loops(const Layout& layout, std::size_t axis) {
  Loop loops[Shape::max_rank];
  std::size_t rank = 0;
  for (std::size_t other = 0; other < layout.shape.size(); ++other) {
    if (other == axis || layout.shape[other] == 1) continue;
    loops[rank++] = {layout.shape[other], layout.input_strides[other], layout.output_strides[other]};
  }
  std::sort(loops, loops + rank, [](const Loop& a, const Loop& b) {
    return std::abs(a.output_stride) < std::abs(b.output_stride);
  });
  Loop* last = &batch_;
  for (std::size_t i = 0; i < rank; ++i) {
    if (i == 0) {
      batch_ = loops[i];
    } else if (loops[i].input_stride == last->count * last->input_stride &&
               loops[i].output_stride == last->count * last->output_stride) {
      last->count *= loops[i].count;
    } else {
      last = &(outer_[outer_rank_++] = loops[i]);
    }
  }
  for (std::size_t i = 0; i < outer_rank_; ++i) outer_count_ *= outer_[i].count;
}

void AxisSweep::choose_route(int threads, bool in_place) {
  const ColumnTransform* columns = plan_->batch.columns.get();
  if (columns != nullptr && batch_.count >= columns->panels(batch_.count).least) {
    const bool adjacent = batch_.input_stride == 1 && batch_.output_stride == 1;
    if (adjacent || plan_->batch.prefers_columns) {
      route_ = adjacent ? Route::columns : Route::buffered_columns;
      blocks_ = columns->panels(batch_.count);
      if (!adjacent) blocks_.width = turned_row_bytes(input_.length) / input_.element_bytes;
      widest_block_ = blocks_.widest();
      workers_ = static_cast<int>(std::min<Index>(threads, outer_count_ * blocks_.count()));
      worker_bytes_ = columns->scratch_bytes(widest_block_) + (adjacent ? 0 : 2 * buffer_bytes(input_));
      const bool is_stacked =
          outer_rank_ == 0 ||
          (outer_rank_ == 1 && outer_[0].input_stride == input_.length * along_.input_stride &&
           outer_[0].output_stride == input_.length * along_.output_stride);
      is_one_call_ = adjacent && is_stacked && workers_ == 1 && blocks_.count() == 1;
      return;
    }
  }

  const Index line_bytes = output_.length * output_.element_bytes;
  const bool buffered = along_.input_stride != 1 || along_.output_stride != 1;
  route_ = buffered ? Route::buffered_lines : Route::lines;
  const Index lines_at_once = buffered       ? std::min(buffered_row_bytes / input_.element_bytes,
                                                        plan_->caches.second_level_bytes / 2 / line_bytes)
                              : threads == 1 ? batch_.count
                                             : task_bytes / line_bytes;
  blocks_ = {batch_.count, round_up(std::max<Index>(lines_at_once, 1), line_->lines_abreast())};
  widest_block_ = blocks_.widest();
  const Index tasks = outer_count_ * blocks_.count();
  if (tasks < tasks_per_thread * threads && line_bytes >= 2 * bytes_per_thread) {
    line_threads_ = static_cast<int>(std::min<Index>(threads, line_bytes / bytes_per_thread));
  } else {
    workers_ = static_cast<int>(std::min<Index>(threads, tasks));
  }
  is_one_call_ = !buffered && tasks == 1;
  worker_bytes_ = line_->scratch_bytes(direction_, in_place && !buffered, line_threads_) +
                  (along_.input_stride != 1 ? buffer_bytes(input_) : 0) +
                  (along_.output_stride != 1 ? buffer_bytes(output_) : 0);
}

Index AxisSweep::buffer_stride(Side side) const {
  return spread_stride(route_ == Route::buffered_lines ? side.length : widest_block_, side.element_bytes);
}

Index AxisSweep::buffer_bytes(Side side) const {
  return (route_ == Route::buffered_lines ? widest_block_ : side.length) * buffer_stride(side) *
         side.element_bytes;
}

void AxisSweep::run_tasks(const void* input, void* output, const Work& outer) const {
  const Work work{direction_, outer.scale, outer.scratch, line_threads_, beyond_cache_};
  const Index blocks = blocks_.count();
  const Index total = outer_count_ * blocks;
  const Index block_bytes = widest_block_ * output_.length * output_.element_bytes;
  const Index per_task = workers_ == 1 ? total : divide_up(task_bytes, block_bytes);
  parallel_for(workers_ == 1 ? 1 : divide_up(total, per_task), workers_, [&](Index task, int worker) {
    Work own = work;
    own.scratch += worker * worker_bytes_;
    for (Index number = task * per_task; number < std::min(total, (task + 1) * per_task); ++number) {
      const Index block = outer_rank_ == 0 ? number : number % blocks;
      Index input_offset = block * blocks_.width * batch_.input_stride;
      Index output_offset = block * blocks_.width * batch_.output_stride;
      Index rest = outer_rank_ == 0 ? 0 : number / blocks;
      for (const Loop* loop = outer_; rest > 0; rest /= loop++->count) {
        input_offset += rest % loop->count * loop->input_stride;
        output_offset += rest % loop->count * loop->output_stride;
      }
      run_block(static_cast<const std::byte*>(input) + input_offset * input_.element_bytes,
                static_cast<std::byte*>(output) + output_offset * output_.element_bytes,
                block + 1 < blocks ? blocks_.width : blocks_.total - block * blocks_.width, own);
    }
  });
}

void AxisSweep::run_block(const void* input, void* output, Index count, Work work) const {
  if (route_ == Route::columns) {
    if (beyond_cache_) work.next_input = static_cast<const std::byte*>(input) + count * input_.element_bytes;
    return plan_->batch.columns->run({input, along_.input_stride, output, along_.output_stride, count}, work);
  }
  Batch batch{input, batch_.input_stride, output, batch_.output_stride, count};
  if (route_ == Route::lines) return line_->run(batch, work);

  const bool as_columns = route_ == Route::buffered_columns;
  const auto in_buffer = [&](Index stride) {
    return as_columns ? BlockStrides{1, stride} : BlockStrides{stride, 1};
  };
  const int input_side = direction_ == Direction::forward ? 0 : 1;
  work.beyond_cache = false;
  if (as_columns || along_.input_stride != 1) {
    auto* buffer = work.take<std::byte>(buffer_bytes(input_));
    batch.input = buffer;
    batch.input_stride = buffer_stride(input_);
    copy_block(count, input_, plan_->transpose[input_side], input, {batch_.input_stride, along_.input_stride},
               buffer, in_buffer(batch.input_stride));
  }
  if (as_columns || along_.output_stride != 1) {
    batch.output = work.take<std::byte>(buffer_bytes(output_));
    batch.output_stride = buffer_stride(output_);
  }
  as_columns ? plan_->batch.columns->run(batch, work) : line_->run(batch, work);
  if (batch.output == output) return;
  copy_block(count, output_, plan_->transpose[1 - input_side], batch.output, in_buffer(batch.output_stride),
             output, {batch_.output_stride, along_.output_stride});
}

std::string AxisSweep::describe() const {
  const bool as_columns = route_ == Route::columns || route_ == Route::buffered_columns;
  const bool buffered = route_ == Route::buffered_lines || route_ == Route::buffered_columns;
  return fmt::format("{}{}, {}, {}", buffered ? "buffered " : "", as_columns ? "columns" : "lines",
                     as_columns ? plan_->batch.columns->describe() : line_->describe(),
                     describe_threads(workers_ * line_threads_));
}

}  // namespace argand::fft::cpu
