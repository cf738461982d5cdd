// The order in which a transform of several axes visits a row-major array, so that the data stays in the
// caches for as many axes as it can. A schedule is a small tree:
//
//   a sweep      one axis, by `AxisSweep`
//   in turn      the inner axes, and then a sweep of the outermost; backwards for an inverse real transform
//   in blocks    a batch, a few members at a time through all their axes
//   placed       the inner axes straight to digit-reversed rows, and the outermost there in place
//
// The tree's shape does not depend on the number of threads, so neither do the results.
#pragma once

#include <memory>
#include <span>

#include "fft/cpu/plan/planner.hpp"

namespace argand::fft::cpu {

struct PlannedAxis {
  std::size_t axis;
  AxisPlan plan;
};

class Schedule {
 public:
  virtual ~Schedule() = default;

  /// It has its own direction and threads, and ignores those of `work`.
  virtual void run(const void* input, void* output, const Work& work) const = 0;

  /// The same for an input that is made on demand. Only a schedule that `takes_rows` does it.
  [[nodiscard]] virtual bool takes_rows() const { return false; }
  virtual void run_rows(const RowSource& /*input*/, void* /*output*/, const Work& /*work*/) const {}

  /// See `AxisSweep::bind`.
  [[nodiscard]] virtual std::optional<KernelCall> bind(double /*scale*/, bool /*roomy*/) const { return {}; }

  [[nodiscard]] virtual Index scratch_bytes() const = 0;

  /// A line for each axis.
  [[nodiscard]] virtual std::string describe() const = 0;
};

/// What a schedule is to do.
struct Task {
  /// In the order of a forward transform. They outlive the schedule.
  std::span<const PlannedAxis> axes;
  /// The spectrum's.
  Shape shape;
  Direction direction;
  bool in_place;
  int threads;
  /// Whether the input is scratch, which may be overwritten.
  bool owns_input = false;

  [[nodiscard]] const PlannedAxis& outermost() const { return axes.back(); }
  [[nodiscard]] const Caches& caches() const { return axes.front().plan.caches; }
  [[nodiscard]] Shape shape_of(Side side) const;
  [[nodiscard]] Side input_side() const { return axes.front().plan.line->input_side(direction); }
  [[nodiscard]] Side output_side() const { return axes.front().plan.line->output_side(direction); }
  [[nodiscard]] Index bytes_of(Side side) const { return element_count(shape_of(side)) * side.element_bytes; }

  /// The same without the outermost axis.
  [[nodiscard]] Task inner() const;
};

std::unique_ptr<Schedule> make_schedule(const Task& task);

/// Null where that does not apply. The task's outermost axis has nothing outside it.
std::unique_ptr<Schedule> make_placed_schedule(const Task& task);

}  // namespace argand::fft::cpu
