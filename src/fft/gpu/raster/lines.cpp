#include "fft/gpu/raster/lines.hpp"

#include "base/error.hpp"
#include "fft/gpu/raster/record.hpp"
#include "fft/roots.hpp"

namespace argand::fft::raster {

using kernel::Integer;

Complex Line::operator[](const Integer& index) const {
  Place place = place_;
  place[axis_] = index;
  return array_.at(fragment_, place);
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
  result.at = [source = array_, axis = axis_, rule = std::move(rule)](Fragment& fragment,
                                                                      const Place& place) {
    return rule(Line(fragment, source, place, axis), place[axis]);
  };
  return {std::move(result), axis_, *limits_};
}

Lines Lines::resized(Index length) const {
  const Index known = this->length();
  if (length <= known) return map("", length, array_.numbers, &Line::operator[]);
  return map(fmt::format("pad to {}", length), length, array_.numbers, [=](const Line& x, const Integer& n) {
    return select(n < known, x[select(n < known, n, 0)], {});
  });
}

Lines Lines::conjugated() const {
  return map("", [](const Line& x, const Integer& n) { return conjugate(x[n]); });
}

Lines Lines::times(std::string_view step, const Formula& table) const {
  return map(step, length(), Numbers::complex,
             [=](const Line& x, const Integer& n) { return x[n] * x.entry(table, n); });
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
    const Lines part = along(widest).map("", count, array_.numbers,
                                         [=](const Line& x, const Integer& n) { return x[first + n]; });
    return part.along(axis_).in_groups(transform).drawn().along(widest);
  };
  const Index half = others[widest] / 2;
  return group(0, half).followed_by(group(half, others[widest] - half)).along(axis_);
}

Lines Lines::followed_by(const Lines& rest) const {
  Formula joined{array_.shape, array_.numbers, {}, "join", array_.fits && rest.array_.fits};
  joined.shape[axis_] += rest.length();
  joined.at = [front = *this, back = rest.array_](Fragment& fragment, const Place& place) {
    const Integer n = place[front.axis_];
    const kernel::Boolean in_front = n < front.length();
    return select(in_front, Line(fragment, front.array_, place, front.axis_)[select(in_front, n, 0)],
                  Line(fragment, back, place, front.axis_)[select(in_front, Integer(0), n - front.length())]);
  };
  return {std::move(joined), axis_, *limits_};
}

Formula root_table(Index order, Index count, Index first, Index step) {
  return table(fmt::format("{} roots of order {} from {} by {}", count, order, first, step), {count}, [=] {
    const Roots<float> roots(order);
    Table entries(count);
    for (Index n = 0; n < count; ++n) entries[n] = roots[(first + step * n) % order];
    return entries;
  });
}

}  // namespace argand::fft::raster
