// A convolution transforms every axis but one, convolves along that one without leaving the chip, and
// transforms the others back. Each axis is padded as it is loaded and cropped as it is stored.
//
// Real data is folded in two along its last axis, z[n] = (x[n] - i·x[n + M]) · e^(-πin/2M), which turns a
// product of real polynomials modulo t^2M + 1 into a circular convolution of M complex points (the
// right-angle convolution of Crandall and Fagin, 1994). What wraps round is then negated, which matters only
// in circular mode.
#include "fft/gpu/compute/pipeline.hpp"
#include "fft/gpu/compute/plan.hpp"
#include "fft/roots.hpp"

namespace argand::fft::compute {
namespace {

using device::Slot;

Reduction::Gather fold(Index half) {
  return [=](const Lane& lane, const Integer& n) {
    return conjugate({lane.source.load_padded(n).real, lane.source.load_padded(n + half).real}) *
           lane.tables.root(4 * half, n, half);
  };
}

/// `is_conjugate` says whether the results are the conjugates of the folded convolution.
Reduction::Scatter unfold(Index half, bool is_conjugate) {
  return [=](const Lane& lane, const Integer& n, const Complex& result, const Complex&) {
    const Complex pair = (is_conjugate ? result : conjugate(result)) * lane.tables.root(4 * half, n, half);
    lane.store_cropped(n, pair);
    lane.store_cropped(n + half, {pair.imag, 0});
  };
}

class Planner {
 public:
  Planner(const ConvolutionProblem& problem, const device::Limits& limits)
      : problem_(problem),
        is_complex_(device::is_complex(problem.type)),
        pipeline_({.slots = {{Slot::Role::argument, "signal", problem.type, problem.shape},
                             {Slot::Role::argument, "result", problem.type, problem.result_shape}}},
                  limits, device::is_f64(problem.type) ? Precision::f64 : Precision::f32),
        axes_(problem.axes.begin(), problem.axes.end()),
        period_(problem.period),
        current_{Pipeline::input, problem.shape, is_complex_} {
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

  device::Program plan(const Taps& taps) && {
    const std::span others = std::span(axes_).first(axes_.size() - 1);
    for (const Index axis : others) pipeline_.add_transform(step(axis, period_[axis], true, false));

    // From here on the data is conjugated, so that forward transforms take it back.
    Step middle = step(axes_.back(), problem_.result_shape[axes_.back()], true, others.empty());
    if (!others.empty()) middle.target.conjugation = Conjugation::always;
    const Response response = response_of(problem_, taps, period_,
                                          [&](std::size_t axis, Index tap) { return places_of(axis, tap); });
    pipeline_.add_convolution(middle, response.bins, response.shape);

    for (auto axis = others.rbegin(); axis != others.rend(); ++axis) {
      Step back = step(*axis, problem_.result_shape[*axis], false, *axis == others.front());
      if (*axis == others.front() && is_complex_) back.target.conjugation = Conjugation::always;
      pipeline_.add_transform(back);
    }
    return std::move(pipeline_).finish();
  }

 private:
  /// The next step, which leaves `length` points along its axis.
  Step step(Index axis, Index length, bool is_on_the_way_in, bool is_last) {
    const End source = current_;
    current_.shape[axis] = length;
    current_.is_complex = is_complex_ || !is_last;
    if (is_last) {
      current_.slot = Pipeline::output;
    } else if (source.slot == Pipeline::input || current_.shape != source.shape) {
      current_.slot = pipeline_.scratch(++moves_ % 2 != 0 ? "spectrum" : "second spectrum", current_.shape);
    }
    Reduction reduction = complex_reduction(period_[axis]);
    if (axis == folded_axis_ && is_on_the_way_in) {
      reduction.gather = fold(period_[axis]);
      reduction.gathers_much = true;
    }
    if (axis == folded_axis_ && is_last) reduction.scatter = unfold(period_[axis], !is_on_the_way_in);
    return {axis, source, current_, reduction};
  }

  [[nodiscard]] std::vector<TapPlace> places_of(std::size_t axis, Index tap) const {
    const Index place = problem_.place_of_tap(axis, tap);
    const Index period = period_[axis];
    if (static_cast<Index>(axis) == doubled_axis_ && place > 0)
      return {{place}, {period + place - problem_.period[axis]}};
    if (static_cast<Index>(axis) != folded_axis_) return {{place}};
    const std::complex<double> weight(unit_root(problem_.delay_of_tap(axis, tap), 4 * period));
    return {{place % period, weight}};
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
  End current_;
  int moves_ = 0;
};

}  // namespace

device::Program plan(const ConvolutionProblem& problem, const Taps& taps, const device::Limits& limits) {
  return Planner(problem, limits).plan(taps);
}

}  // namespace argand::fft::compute
