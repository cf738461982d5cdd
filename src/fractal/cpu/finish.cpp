// smooth = n − log(ln |z_n| / ln R) / log(power). Far from the set a step multiplies ln |z| by the power, so
// this varies continuously where the count jumps.
//
// distance = ln |z_n| / |∇ ln |z_n||: how far the potential would take to reach zero at its present slope.
#include "fractal/cpu/finish.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/thread_pool.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fractal/cpu/finish.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// Needs highway.h before it.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace argand::fractal::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The angle of (x, y), which are finite and not both zero.
template <class Tag, class Vector>
HWY_INLINE Vector angle_of(Tag tag, Vector x, Vector y) {
  constexpr float pi = std::numbers::pi_v<float>;
  const Vector across = hn::Abs(x);
  const Vector up = hn::Abs(y);
  Vector angle = hn::Atan(tag, hn::Min(across, up) / hn::Max(across, up));
  angle = hn::IfThenElse(across < up, hn::Set(tag, pi / 2) - angle, angle);
  return hn::CopySign(hn::IfThenElse(x < hn::Zero(tag), hn::Set(tag, pi) - angle, angle), y);
}

struct FinishScales {
  /// From the logarithm of a stored norm to ln |z|.
  float to_potential;
  float inverse_log_radius;
  float inverse_log_power;
  float up;
};

template <class Tag>
HWY_INLINE void finish_vector(Tag tag, const FinishScales& scales, const Escapes& escapes, Index i) {
  const auto count = hn::ConvertTo(tag, hn::LoadU(hn::RebindToSigned<Tag>(), escapes.counts + i));
  const auto inside = count < hn::Zero(tag);
  const auto none = hn::Set(tag, std::numeric_limits<float>::quiet_NaN());
  const auto norm = hn::IfThenElse(inside, hn::Set(tag, 2), hn::LoadU(tag, escapes.norms + i));
  const auto potential = hn::Log(tag, norm) * hn::Set(tag, scales.to_potential);
  const auto excess = hn::Log(tag, potential * hn::Set(tag, scales.inverse_log_radius));
  const auto smooth = count - excess * hn::Set(tag, scales.inverse_log_power);
  hn::StoreU(hn::IfThenElse(inside, none, smooth), tag, escapes.norms + i);
  if (escapes.real_slopes == nullptr) return;

  const auto x = hn::LoadU(tag, escapes.real_slopes + i);
  const auto y = hn::LoadU(tag, escapes.imag_slopes + i) * hn::Set(tag, scales.up);
  const auto least = hn::Set(tag, std::numeric_limits<float>::min());
  const auto square = x * x + y * y;
  // A slope that has overflowed belongs to a sample that all but touches the set.
  const auto is_finite = square <= hn::Set(tag, std::numeric_limits<float>::max());
  const auto distance = hn::IfThenElseZero(is_finite, potential / hn::Sqrt(square + least));
  const auto direction = hn::IfThenElseZero(hn::And(is_finite, square >= least), angle_of(tag, x, y));
  hn::StoreU(hn::IfThenElse(inside, none, distance), tag, escapes.real_slopes + i);
  hn::StoreU(hn::IfThenElse(inside, none, direction), tag, escapes.imag_slopes + i);
}

}  // namespace

void finish_span(const Job& job, const Escapes& escapes, Index first, Index end) {
  const FinishScales scales{0.5F * static_cast<float>(job.norm_root()),
                            static_cast<float>(1 / std::log(job.escape_radius)),
                            static_cast<float>(1 / std::log(job.power)), job.flip ? -1.0F : 1.0F};
  const hn::ScalableTag<float> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  Index i = first;
  for (; i + lanes <= end; i += lanes) finish_vector(tag, scales, escapes, i);
  for (; i < end; ++i) finish_vector(hn::CappedTag<float, 1>(), scales, escapes, i);
}

}  // namespace argand::fractal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argand::fractal::cpu {

HWY_EXPORT(finish_span);

void finish(const Job& job, int threads, const Escapes& escapes, Index size) {
  if (!job.has_norms()) return;
  constexpr Index span = 1 << 14;  // Long enough to be worth handing to a thread.
  parallel_for(divide_up(size, span), threads, [&](Index index, int) {
    HWY_DYNAMIC_DISPATCH(finish_span)(job, escapes, index * span, std::min(size, (index + 1) * span));
  });
}

}  // namespace argand::fractal::cpu
#endif
