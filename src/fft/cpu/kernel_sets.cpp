#include <hwy/targets.h>

#include <algorithm>

#include "fft/cpu/kernels.hpp"

namespace argand::fft::cpu {

// The tables in kernels/ define these.
#define ARGAND_DECLARE_KERNELS(target)                   \
  namespace target {                                     \
  template <class Real>                                  \
  const Kernels<Real>& kernels();                        \
  template <class Real>                                  \
  const Passes<Real>& split_passes();                    \
  template <class Real>                                  \
  const HalfcomplexKernels<Real>& halfcomplex_kernels(); \
  }
ARGAND_DECLARE_KERNELS(avx512)
ARGAND_DECLARE_KERNELS(avx2)
ARGAND_DECLARE_KERNELS(sse4)
ARGAND_DECLARE_KERNELS(neon)
ARGAND_DECLARE_KERNELS(plain)

template <class Real>
KernelSets<Real>::KernelSets([[maybe_unused]] std::int64_t targets) {
  [[maybe_unused]] const auto add = [&](const Kernels<Real>& kernels,
                                        const HalfcomplexKernels<Real>& halfcomplex) {
    if (sets_.empty()) halfcomplex_ = &halfcomplex;
    sets_.push_back(&kernels);
  };
#if defined(__x86_64__)
  if constexpr ((HWY_DISABLED_TARGETS & HWY_AVX3) == 0) {
    if ((targets & HWY_AVX3) != 0) add(avx512::kernels<Real>(), avx512::halfcomplex_kernels<Real>());
  }
  if constexpr ((HWY_DISABLED_TARGETS & HWY_AVX2) == 0) {
    if ((targets & HWY_AVX2) != 0) add(avx2::kernels<Real>(), avx2::halfcomplex_kernels<Real>());
    if ((targets & HWY_AVX2) != 0) split_ = &avx2::split_passes<Real>();
  }
  if constexpr ((HWY_DISABLED_TARGETS & HWY_SSE4) == 0) {
    if ((targets & HWY_SSE4) != 0) add(sse4::kernels<Real>(), sse4::halfcomplex_kernels<Real>());
  } else if ((targets & HWY_SSE4) != 0) {
    sets_.push_back(&sse4::kernels<Real>());  // Short lines take narrow vectors on any processor.
  }
#elif defined(__aarch64__)
  if ((targets & ~(HWY_SCALAR | HWY_EMU128)) != 0)
    add(neon::kernels<Real>(), neon::halfcomplex_kernels<Real>());
#endif
  if (sets_.empty() || sets_.back()->lanes > 1) sets_.push_back(&plain::kernels<Real>());
}

template <class Real>
const Kernels<Real>& KernelSets<Real>::within(Index lanes) const {
  return **std::find_if(sets_.begin(), sets_.end() - 1, [&](const auto* set) { return set->lanes <= lanes; });
}

template class KernelSets<float>;
template class KernelSets<double>;

}  // namespace argand::fft::cpu
