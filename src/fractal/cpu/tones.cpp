// Counts grow without bound towards the set, so the palette is travelled at the pace of their logarithm,
// which keeps its bands about equally wide. It starts from the view's own lowest counts, however deep that
// is:
//
//     trips = offset + density · log2(1 + 15 · (smooth − low) / (high − low)) / 7.5
#include "fractal/cpu/tones.hpp"

#include <cmath>
#include <numbers>

#include "fractal/colour/palette.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fractal/cpu/tones.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// Needs highway.h before it.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace argand::fractal::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int loop_size = detail::PaletteState::loop_size;
constexpr double knees_between_levels = 15;
constexpr double doublings_per_loop = 7.5;
/// In pixels: where the outline has faded to half, and where the relief has half its full tilt.
constexpr float outline_width = 0.4F;
constexpr float relief_width = 24;
/// The light of a slope that faces the lamp, or faces away, changes by this share.
constexpr float relief_contrast = 0.62F;
constexpr float relief_shine = 0.07F;
constexpr float lamp_direction = 0.75F * std::numbers::pi_v<float>;

struct ToneScales {
  float low;
  float inverse_knee;
  float trips_per_log;
  float offset;
  float pixels_per_sample;
  Shading shading;
};

template <class Tag>
HWY_INLINE void tone_vector(Tag tag, const Samples& samples, const ToneScales& scales, Index from,
                            Tones& tones, Index to) {
  const auto all = [&](float value) HWY_ATTR { return hn::Set(tag, value); };
  const auto smooth = hn::LoadU(tag, &samples.smooth[from]);
  const auto outside = hn::Abs(smooth) <= all(1e30F);
  const auto above = hn::IfThenElseZero(outside, hn::Max(smooth - all(scales.low), all(0)));
  const auto logarithm =
      hn::Log(tag, hn::Min(hn::MulAdd(above, all(scales.inverse_knee), all(1)), all(1e30F)));
  const auto trips = hn::MulAdd(logarithm, all(scales.trips_per_log), all(scales.offset));
  const auto entry = hn::IfThenElse(outside, (trips - hn::Floor(trips)) * all(loop_size), all(loop_size));
  const hn::RebindToSigned<Tag> integers;
  hn::StoreU(hn::ConvertTo(integers, entry), integers, &tones.entries[to]);
  if (scales.shading == Shading::flat) return;

  const auto stored = hn::LoadU(tag, &samples.distance[from]) * all(scales.pixels_per_sample);
  const auto distance = hn::IfThenElseZero(stored >= all(0), hn::Min(stored, all(1e9F)));
  auto gain = all(1);
  auto extra = all(0);
  switch (scales.shading) {
    case Shading::flat:
      break;
    case Shading::distance:
      extra = all(outline_width * outline_width) /
              hn::MulAdd(distance, distance, all(outline_width * outline_width));
      gain = all(1) - extra;
      break;
    case Shading::slope: {
      // The set is the summit, so a slope faces the way that leads from it.
      const auto direction = hn::LoadU(tag, &samples.direction[from]);
      const auto facing =
          hn::Cos(tag, hn::IfThenElseZero(hn::Abs(direction) <= all(1e3F), direction) - all(lamp_direction));
      const auto lit =
          hn::IfThenElseZero(outside, facing * all(relief_width) / (distance + all(relief_width)));
      const auto shade = hn::MulAdd(lit, all(relief_contrast), all(0.9F));
      const auto glint = hn::Max(lit, all(0)) * hn::Max(lit, all(0));
      gain = hn::IfThenElse(outside, shade * shade * all(0.8F), gain);
      extra = glint * glint * all(relief_shine);
      break;
    }
  }
  hn::StoreU(gain, tag, &tones.gains[to]);
  hn::StoreU(extra, tag, &tones.extras[to]);
}

}  // namespace

void tone_run(const Samples& samples, Index first, Index count, const ColorOptions& options, Tones& tones) {
  const auto [low, high] = *options.levels;
  const ToneScales scales{static_cast<float>(low),
                          static_cast<float>(knees_between_levels / (high - low)),
                          static_cast<float>(options.density * std::numbers::log2e / doublings_per_loop),
                          static_cast<float>(options.offset - std::floor(options.offset)),
                          1 / static_cast<float>(samples.supersample),
                          options.shading};
  const hn::ScalableTag<float> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  Index i = 0;
  for (; i + lanes <= count; i += lanes) tone_vector(tag, samples, scales, first + i, tones, i);
  for (; i < count; ++i) tone_vector(hn::CappedTag<float, 1>(), samples, scales, first + i, tones, i);
}

}  // namespace argand::fractal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argand::fractal::cpu {

HWY_EXPORT(tone_run);

void find_tones(const Samples& samples, Index first, Index count, const ColorOptions& options, Tones& tones) {
  HWY_DYNAMIC_DISPATCH(tone_run)(samples, first, count, options, tones);
}

}  // namespace argand::fractal::cpu
#endif
