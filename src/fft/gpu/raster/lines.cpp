#include "fft/gpu/raster/lines.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "fft/gpu/raster/record.hpp"

namespace argand::fft::raster {

using algebra::Source;
using kernel::Integer;

/// Both arguments must outlive it.
Source Lines::line_through(Fragment& fragment, const Place& place) const {
  const algebra::Getter load = [&](const Integer& index) {
    Place moved = place;
    moved[axis_] = index;
    return array_.at(fragment, moved);
  };
  // Even known padding counts as a read. Otherwise `for_reading` would fuse the formula into more of its
  // readers, and each would repeat its arithmetic.
  const auto load_padded = [=, known = length()](const Integer& index) {
    return select(index < known, load(min(index, known - 1)), {});
  };
  return {length(), load, load_padded};
}

Lines Lines::map(std::string_view step, Index length, Numbers numbers, Rule rule) const {
  if (length > max_integer(limits_->dialect)) {
    fail(ErrorCode::unsupported,
         "the transform works on lines of {} points, and the shaders of {} count to {}", length,
         limits_->name, max_integer(limits_->dialect));
  }
  Formula result{array_.shape, numbers, {}, array_.steps, array_.fits};
  result.shape[axis_] = length;
  result.steps.append(step.empty() || result.steps.empty() ? "" : ", ").append(step);
  result.at = [source = *this, rule = std::move(rule)](Fragment& fragment, const Place& place) {
    return rule(fragment, source.line_through(fragment, place), place[source.axis_]);
  };
  return {std::move(result), axis_, *limits_};
}

Lines Lines::then(const algebra::Steps& steps) const {
  Lines lines = *this;
  for (const algebra::Step& step : steps) {
    if (step.rereads > 1) lines = lines.for_reading(step.rereads);
    lines = lines.map(step.name, step.length.value_or(lines.length()),
                      step.numbers.value_or(lines.array_.numbers),
                      [pull = step.pull](Fragment& fragment, const Source& x, const Integer& k) {
                        return pull(fragment, x)[k];
                      });
  }
  return lines;
}

Lines Lines::for_reading(Index count) const {
  const Index reads = Fragment(array_).reads();
  return count * reads > reads + draw_cost + count ? drawn() : *this;
}

Lines Lines::drawn() const {
  Formula result = draw(array_);
  result.fits = array_.fits && can_hold(*limits_, array_.shape, array_.numbers);
  return {std::move(result), axis_, *limits_};
}

Lines Lines::in_groups(const Transform& transform) const {
  Lines whole = transform(*this);
  Shape others = array_.shape;
  others[axis_] = 1;
  const Index widest = std::max_element(others.begin(), others.end()) - others.begin();
  if (whole.array_.fits || !array_.fits || others[widest] == 1) return whole;

  const auto group = [&](Index first, Index count) {
    const Lines part =
        along(widest).map("", count, array_.numbers,
                          [=](Fragment&, const Source& x, const Integer& n) { return x[first + n]; });
    return part.along(axis_).in_groups(transform).drawn().along(widest);
  };
  const Index half = others[widest] / 2;
  return group(0, half).followed_by(group(half, others[widest] - half)).along(axis_);
}

Lines Lines::followed_by(const Lines& rest) const {
  Formula joined{array_.shape, array_.numbers, {}, "join", array_.fits && rest.array_.fits};
  joined.shape[axis_] += rest.length();
  joined.at = [front = *this, back = rest](Fragment& fragment, const Place& place) {
    const Integer n = place[front.axis_];
    const kernel::Boolean in_front = n < front.length();
    return select(in_front, front.line_through(fragment, place)[select(in_front, n, 0)],
                  back.line_through(fragment, place)[select(in_front, Integer(0), n - front.length())]);
  };
  return {std::move(joined), axis_, *limits_};
}

}  // namespace argand::fft::raster
