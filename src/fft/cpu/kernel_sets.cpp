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
  template <class Real>                                  \
  const LineKernels<Real>& line_kernels();               \
  template <class Real>                                  \
  const StepKernels& step_kernels();                     \
  }
ARGAND_DECLARE_KERNELS(avx512)
ARGAND_DECLARE_KERNELS(avx2)
ARGAND_DECLARE_KERNELS(sse4)
ARGAND_DECLARE_KERNELS(neon)
ARGAND_DECLARE_KERNELS(wasm)
ARGAND_DECLARE_KERNELS(plain)

// Only the widest set needs all its tables, so a build may lack those of the others.
#define ARGAND_LEAD_WITH(target)                         \
  if (sets_.empty()) {                                   \
    halfcomplex_ = &target::halfcomplex_kernels<Real>(); \
    lines_ = &target::line_kernels<Real>();              \
    steps_ = &target::step_kernels<Real>();              \
  }

template <class Real>
KernelSets<Real>::KernelSets([[maybe_unused]] std::int64_t targets) {
#if defined(__x86_64__)
  constexpr std::int64_t leaders = ARGAND_LEADING_TARGETS;
  if constexpr ((leaders & HWY_AVX3) != 0) {
    if ((targets & HWY_AVX3) != 0) {
      ARGAND_LEAD_WITH(avx512)
      sets_.push_back(&avx512::kernels<Real>());
    }
  }
  if constexpr ((leaders & (HWY_AVX3 | HWY_AVX2)) != 0) {
    if ((targets & HWY_AVX2) != 0) {
      if constexpr ((leaders & HWY_AVX2) != 0) {
        if (sets_.empty()) split_ = &avx2::split_passes<Real>();
        ARGAND_LEAD_WITH(avx2)
      }
      sets_.push_back(&avx2::kernels<Real>());
    }
  }
  if ((targets & HWY_SSE4) != 0) {
    if constexpr ((leaders & HWY_SSE4) != 0) ARGAND_LEAD_WITH(sse4)
    sets_.push_back(&sse4::kernels<Real>());
  }
#elif defined(__aarch64__)
  if ((targets & ~(HWY_SCALAR | HWY_EMU128)) != 0) {
    ARGAND_LEAD_WITH(neon)
    sets_.push_back(&neon::kernels<Real>());
  }
#endif
#ifdef __wasm__
  halfcomplex_ = &wasm::halfcomplex_kernels<Real>();
  lines_ = &wasm::line_kernels<Real>();
  sets_.push_back(&wasm::kernels<Real>());
#else
  if (sets_.empty()) steps_ = &plain::step_kernels<Real>();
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
