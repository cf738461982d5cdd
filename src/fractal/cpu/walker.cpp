#include "fractal/cpu/walker.hpp"

namespace argand::fractal::cpu {

Walker::Walker(const Job& job, std::shared_ptr<const Reference> reference)
    : job_(job),
      reference_(std::move(reference)),
      c_spacing_(job.is_julia ? Wide{} : job.spacing),
      bound_(job.escape_radius * job.escape_radius),
      plain_points_(reference_->points.size()),
      worthwhile_reach_(reference_->points.size() / Skips::shortest + 1) {
  std::ranges::transform(reference_->points, plain_points_.begin(), narrow);
  // A short skip is worth taking only to get in step with the places where long ones start.
  for (Index leaf = 0; leaf < reference_->skips.leaves(); ++leaf) {
    const Index length = leaf * Skips::shortest % round_steps == 0 ? worthwhile_skip : Skips::shortest;
    const Skips::Found found = reference_->skips.find(1 + leaf * Skips::shortest, Wide{}, length);
    if (found.length == length) worthwhile_reach_[leaf] = narrow(found.skip->reach()).real();
  }
}

Walk Walker::start(Index row, Index column, Index sample) const {
  const Wide offset = offset_of(job_, row, column);
  if (!job_.is_julia) return {.delta = {}, .delta_c = offset, .tangent = {}, .sample = sample};
  return {
      .delta = offset, .delta_c = {}, .tangent = job_.spacing, .place = reference_->start, .sample = sample};
}

bool Walker::is_ready(const Walk& walk) const {
  if (!Skips::may_start_at(walk.place)) return false;
  const std::complex<double> delta = narrow(walk.delta);
  const double size = std::max(std::abs(delta.real()), std::abs(delta.imag()));
  return size >= least_plain_delta && !should_skip(walk.place, size) &&
         rounds_left(walk.place, walk.count) > 0;
}

/// Up to `most` steps in plain doubles, which end early where z needs a closer look. Returns their number.
Index Walker::take_plain_steps(Walk& walk, Index most) const {
  if (walk.delta.exponent < 0) return 0;
  const bool has_tangent = job_.has_slopes();
  const std::complex<double>* points = &plain_points_[walk.place];
  const Perturbed<Plain> c = perturbed(to_plain(narrow(reference_->c)), to_plain(narrow(walk.delta_c)));
  const PurelyReal<double> c_spacing{{narrow(c_spacing_).real(), 0}};
  Perturbed<Plain> z = perturbed(to_plain(points[0]), to_plain(narrow(walk.delta)));
  Plain tangent = to_plain(narrow(walk.tangent));
  Index steps = 0;
  while (steps < most) {
    if (has_tangent) tangent = deep_formula(Dual{z.whole, tangent}, Dual{c.whole, c_spacing}).tangent;
    z = perturbed(to_plain(points[++steps]), deep_formula(z, c).delta);
    if (z.whole.norm() > bound_ || z.whole.norm() < z.delta.norm() || z.delta.norm() < 1 / wide_unit) break;
  }
  walk.delta = widen(z.delta.real, z.delta.imag);
  walk.tangent = widen(tangent.real, tangent.imag);
  return steps;
}

bool Walker::advance(Walk& walk, Index least_steps, const Escapes& escapes, Monitor& monitor) const {
  const Reference& reference = *reference_;
  const bool has_tangent = job_.has_slopes();
  const Index earliest = walk.count + least_steps;
  Wide z = reference.points[walk.place] + walk.delta;
  for (Index turn = 1; walk.count < job_.iterations; ++turn) {
    if (walk.count >= earliest && is_ready(walk)) return true;
    const Index left = job_.iterations - walk.count;
    const Index to_end = reference.end_after(walk.place) - walk.place;
    // A Julia sample that has merged with its orbit shares that orbit's fate.
    if (job_.is_julia && walk.delta.exponent < reference.least_exponent && to_end > left) break;

    const Skips::Found found =
        Skips::may_start_at(walk.place) ? reference.skips.find(walk.place, walk.delta, left) : Skips::Found{};
    Index steps = found.length;
    if (steps > 0) {
      walk.delta = found.skip->apply(walk.delta, walk.delta_c);
      if (has_tangent) walk.tangent = found.skip->apply(walk.tangent, c_spacing_);
    } else {
      const Index to_next_start = Skips::shortest - ((walk.place - 1) & (Skips::shortest - 1));
      steps = take_plain_steps(walk, std::min({to_next_start, to_end, left}));
    }
    if (steps == 0) {
      steps = 1;
      const Perturbed<Wide> c = perturbed(reference.c, walk.delta_c);
      walk.delta = deep_formula(Perturbed{reference.points[walk.place], walk.delta, z}, c).delta;
      if (has_tangent) walk.tangent = deep_formula(Dual{z, walk.tangent}, Dual{c.whole, c_spacing_}).tangent;
    }
    walk.place += steps;
    walk.count += steps;

    z = reference.points[walk.place] + walk.delta;
    if (has_escaped(z, bound_)) {
      write(walk, z, escapes);
      return false;
    }
    if (steps == to_end || is_smaller(z, walk.delta)) {
      walk.delta = z;
      walk.place = 0;
    }
    if (constexpr Index turns_per_look = 1 << 14; turn % turns_per_look == 0) monitor.poll();
  }
  walk.count = -1;
  write(walk, widen(1), escapes);
  return false;
}

void Walker::write(const Walk& walk, const Wide& z, const Escapes& escapes) const {
  escapes.counts[walk.sample] = static_cast<std::int32_t>(walk.count);
  if (!job_.has_norms()) return;
  escapes.norms[walk.sample] = static_cast<float>(z.real * z.real + z.imag * z.imag);
  if (!job_.has_slopes()) return;
  const Wide gradient = gradient_of(z, walk.tangent);
  escapes.real_slopes[walk.sample] = static_cast<float>(gradient.real);
  escapes.imag_slopes[walk.sample] = static_cast<float>(gradient.imag);
}

}  // namespace argand::fractal::cpu
