#include "signal/cpu/loops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "signal/cpu/loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace argand::signal::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Does whole groups of `Vectors` vectors from `first` on, and returns where it stopped.
template <int Vectors, class Tag, class Real>
HWY_INLINE Index apply_in_groups(Tag tag, std::span<const Tap<Real>> taps, const Real* samples,
                                 const Real* addend, Real* result, Index first, Index count) {
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  for (; first + Vectors * lanes <= count; first += Vectors * lanes) {
    hn::Vec<Tag> sums[Vectors];
#pragma GCC unroll 8
    for (int i = 0; i < Vectors; ++i)
      sums[i] = addend == nullptr ? hn::Zero(tag) : hn::LoadU(tag, addend + first + i * lanes);
    for (const Tap<Real>& tap : taps) {
      const auto weight = hn::Set(tag, tap.weight);
      const Real* from = samples + first + tap.offset;
#pragma GCC unroll 8
      for (int i = 0; i < Vectors; ++i)
        sums[i] = hn::MulAdd(weight, hn::LoadU(tag, from + i * lanes), sums[i]);
    }
#pragma GCC unroll 8
    for (int i = 0; i < Vectors; ++i) hn::StoreU(sums[i], tag, result + first + i * lanes);
  }
  return first;
}

/// Several sums at once hide the latency of a multiply-add.
template <class Real>
void apply(std::span<const Tap<Real>> taps, const Real* samples, const Real* addend, Real* result,
           Index count) {
  Index done = apply_in_groups<8>(hn::ScalableTag<Real>(), taps, samples, addend, result, 0, count);
  done = apply_in_groups<4>(hn::ScalableTag<Real>(), taps, samples, addend, result, done, count);
  done = apply_in_groups<1>(hn::ScalableTag<Real>(), taps, samples, addend, result, done, count);
  done = apply_in_groups<1>(hn::CappedTag<Real, 4>(), taps, samples, addend, result, done, count);
  apply_in_groups<1>(hn::CappedTag<Real, 1>(), taps, samples, addend, result, done, count);
}

template <class Real>
void sum(const PartitionedSpectra<Real>& spectra, const Real* latest, Real* sums, Index first, Index end) {
  const hn::CappedTag<Real, packet_bins> tag;
  const Index partitions = spectra.partitions;
  for (Index packet = first; packet < end; ++packet) {
    const Packet<Real>* response = spectra.response + packet * partitions;
    Packet<Real>* ring = spectra.signal + packet * partitions;
    for (Index lane = 0; lane < packet_bins; lane += static_cast<Index>(hn::Lanes(tag))) {
      const Index place = 2 * (packet * packet_bins + lane);
      auto real = hn::Zero(tag);
      auto imaginary = real;
      hn::LoadInterleaved2(tag, latest + place, real, imaginary);
      hn::Store(real, tag, ring[spectra.newest].real + lane);
      hn::Store(imaginary, tag, ring[spectra.newest].imaginary + lane);

      // (a + ib)(c + id), as four independent sums.
      auto ac = hn::Zero(tag);
      auto bd = ac;
      auto ad = ac;
      auto bc = ac;
      for (Index p = 0, slot = spectra.newest; p < partitions;
           ++p, slot = slot + 1 == partitions ? 0 : slot + 1) {
        const auto a = hn::Load(tag, response[p].real + lane);
        const auto b = hn::Load(tag, response[p].imaginary + lane);
        const auto c = hn::Load(tag, ring[slot].real + lane);
        const auto d = hn::Load(tag, ring[slot].imaginary + lane);
        ac = hn::MulAdd(a, c, ac);
        bd = hn::MulAdd(b, d, bd);
        ad = hn::MulAdd(a, d, ad);
        bc = hn::MulAdd(b, c, bc);
      }
      hn::StoreInterleaved2(hn::Sub(ac, bd), hn::Add(ad, bc), tag, sums + place);
    }
  }
}

}  // namespace

// Highway dispatches functions, and not templates.
constexpr auto& apply_to_floats = apply<float>;
constexpr auto& apply_to_doubles = apply<double>;
constexpr auto& sum_floats = sum<float>;
constexpr auto& sum_doubles = sum<double>;

}  // namespace argand::signal::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argand::signal::cpu {
namespace {

HWY_EXPORT(apply_to_floats);
HWY_EXPORT(apply_to_doubles);
HWY_EXPORT(sum_floats);
HWY_EXPORT(sum_doubles);

}  // namespace

template <class Real>
void apply_taps(std::span<const Tap<Real>> taps, const Real* samples, const Real* addend, Real* result,
                Index count) {
  if constexpr (std::is_same_v<Real, float>) {
    HWY_DYNAMIC_DISPATCH(apply_to_floats)(taps, samples, addend, result, count);
  } else {
    HWY_DYNAMIC_DISPATCH(apply_to_doubles)(taps, samples, addend, result, count);
  }
}

template <class Real>
void sum_partitions(const PartitionedSpectra<Real>& spectra, const std::complex<Real>* latest,
                    std::complex<Real>* sums, Index first, Index end) {
  const auto* from = reinterpret_cast<const Real*>(latest);
  auto* to = reinterpret_cast<Real*>(sums);
  if constexpr (std::is_same_v<Real, float>) {
    HWY_DYNAMIC_DISPATCH(sum_floats)(spectra, from, to, first, end);
  } else {
    HWY_DYNAMIC_DISPATCH(sum_doubles)(spectra, from, to, first, end);
  }
}

#define ARGAND_INSTANTIATE(Real)                                                                \
  template void apply_taps(std::span<const Tap<Real>>, const Real*, const Real*, Real*, Index); \
  template void sum_partitions(const PartitionedSpectra<Real>&, const std::complex<Real>*,      \
                               std::complex<Real>*, Index, Index)
ARGAND_INSTANTIATE(float);
ARGAND_INSTANTIATE(double);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal::cpu
#endif
