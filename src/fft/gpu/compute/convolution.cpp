// A convolution transforms every axis but one, convolves along that one without leaving the chip, and
// transforms the others back. Each axis is padded as it is loaded and cropped as it is stored.
//
// Real data is *folded* in two along its last axis, by the right-angle convolution, except in circular mode.
#include "fft/gpu/algebra/right_angle.hpp"
#include "fft/gpu/algebra/scaling.hpp"
#include "fft/gpu/algebra/steps.hpp"
#include "fft/gpu/compute/pipeline.hpp"
#include "fft/gpu/compute/plan.hpp"

namespace argand::fft::compute {
namespace {

class ConvolutionPlanner {
 public:
  ConvolutionPlanner(const ConvolutionProblem& problem, const Arguments& arguments,
                     const device::Limits& limits)
      : problem_(problem),
        is_complex_(device::is_complex(problem.type)),
        pipeline_(arguments, limits),
        axes_(problem.axes.begin(), problem.axes.end()),
        period_(problem.period),
        current_(pipeline_.input()) {
    std::ranges::sort(axes_, std::greater());
    if (!is_complex_ && problem.mode != Mode::circular) {
      folded_axis_ = axes_.front();
      period_[folded_axis_] = divide_up(period_[folded_axis_], 2);
    }
    // A circular length that butterflies do not make up becomes a linear convolution with the kernel laid out
    // twice.
    if (!pipeline_.hardware().has_butterflies_for(period_[axes_.back()])) {
      doubled_axis_ = axes_.back();
      period_[doubled_axis_] = next_fast_size(2 * period_[doubled_axis_] - 1);
    }
  }

  ConvolutionProgram plan() && {
    const std::span others = std::span(axes_).first(axes_.size() - 1);
    for (const Index axis : others)
      pipeline_.add_transform(advance(axis, period_[axis], false, {way_in(axis), period_[axis], {}}));

    // From here on the data is conjugated, so that forward transforms take it back.
    const Index middle = axes_.back();
    const bool conjugates = !others.empty() || middle == folded_axis_;
    const AxisTransform convolution = advance(middle, problem_.result_shape[middle], others.empty(),
                                              {way_in(middle), period_[middle], way_out(middle, conjugates)});
    ResponseLayout layout = plain_layout(problem_, period_);
    layout.folded_axis = folded_axis_;
    layout.doubled_axis = doubled_axis_;
    pipeline_.add_convolution(convolution, layout);

    for (auto axis = others.rbegin(); axis != others.rend(); ++axis) {
      const bool is_last = *axis == others.front();
      pipeline_.add_transform(advance(*axis, problem_.result_shape[*axis], is_last,
                                      {{}, period_[*axis], way_out(*axis, is_last && is_complex_)}));
    }
    return {std::move(pipeline_).finish(), layout};
  }

 private:
  [[nodiscard]] algebra::Steps way_in(Index axis) const {
    return {axis == folded_axis_ ? algebra::to_right_angle(period_[axis]) : algebra::padded(period_[axis])};
  }

  [[nodiscard]] algebra::Steps way_out(Index axis, bool conjugates) const {
    const algebra::Steps start = conjugates ? algebra::Steps{algebra::conjugated()} : algebra::Steps{};
    const algebra::Steps crop{algebra::cropped(problem_.result_shape[axis])};
    return axis == folded_axis_ ? start + algebra::from_conjugate_right_angle(period_[axis]) + crop
                                : crop + start;
  }

  /// The transform from where the data is now to where it goes next, with `length` points along the axis.
  AxisTransform advance(Index axis, Index length, bool is_last, algebra::Reduction reduction) {
    const SlotArray source = current_;
    const bool is_first = source.slot == pipeline_.input().slot;
    current_.shape[axis] = length;
    current_ = is_last ? pipeline_.output() : pipeline_.spectrum_after(source, current_.shape);
    reduction.loads_much = is_first && axis == folded_axis_;
    return {axis, source, current_, std::move(reduction)};
  }

  const ConvolutionProblem& problem_;
  bool is_complex_;
  Pipeline pipeline_;
  /// From the last to the first, which is convolved in one go.
  std::vector<Index> axes_;
  /// In complex points.
  Shape period_;
  Index folded_axis_ = -1;
  Index doubled_axis_ = -1;
  SlotArray current_;
};

}  // namespace

ConvolutionProgram plan(const ConvolutionProblem& problem, const Arguments& arguments,
                        const device::Limits& limits) {
  return ConvolutionPlanner(problem, arguments, limits).plan();
}

}  // namespace argand::fft::compute
