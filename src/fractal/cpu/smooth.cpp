// smooth = n − log2(ln |z_n|² / ln R²). Far from the set a step doubles ln |z|, so this varies continuously
// where the count jumps.
#include "fractal/cpu/smooth.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/thread_pool.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fractal/cpu/smooth.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// Needs highway.h before it.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace argand::fractal::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE void smooth_vector(Tag tag, float inverse_log_bound, const std::int32_t* counts, float* values) {
  const auto count = hn::ConvertTo(tag, hn::LoadU(hn::RebindToSigned<Tag>(), counts));
  const auto norm = hn::Max(hn::LoadU(tag, values), hn::Set(tag, 2));
  const auto excess = hn::Log(tag, hn::Log(tag, norm) * hn::Set(tag, inverse_log_bound));
  const auto value = count - excess * hn::Set(tag, std::numbers::log2e_v<float>);
  const auto none = hn::Set(tag, std::numeric_limits<float>::quiet_NaN());
  hn::StoreU(hn::IfThenElse(count < hn::Zero(tag), none, value), tag, values);
}

}  // namespace

void smooth_span(float inverse_log_bound, const std::int32_t* counts, float* values, Index size) {
  const hn::ScalableTag<float> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  Index i = 0;
  for (; i + lanes <= size; i += lanes) smooth_vector(tag, inverse_log_bound, counts + i, values + i);
  for (; i < size; ++i) smooth_vector(hn::CappedTag<float, 1>(), inverse_log_bound, counts + i, values + i);
}

}  // namespace argand::fractal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argand::fractal::cpu {

HWY_EXPORT(smooth_span);

void smooth(const Job& job, int threads, const Escapes& escapes) {
  constexpr Index span = 1 << 14;  // Long enough to be worth handing to a thread.
  const Index size = job.rows * job.columns;
  const auto inverse_log_bound = static_cast<float>(0.5 / std::log(job.escape_radius));
  parallel_for(divide_up(size, span), threads, [&](Index index, int) {
    const Index first = index * span;
    HWY_DYNAMIC_DISPATCH(smooth_span)
    (inverse_log_bound, escapes.counts + first, escapes.norms + first, std::min(span, size - first));
  });
}

}  // namespace argand::fractal::cpu
#endif
