// Transforms on the CPU, for cpu.js. It goes straight to the engine, which leaves the devices out of
// the download.
#include <hwy/detect_targets.h>

#include "boundary.hpp"
#include "fft/cpu/engine.hpp"
#include "fft/names.hpp"

namespace argand::web {

constexpr fft::Precision precision = fft::Precision::ARGAND_PRECISION;

ARGAND_FOR_JAVASCRIPT(isF64) bool is_f64() { return precision == fft::Precision::f64; }

ARGAND_FOR_JAVASCRIPT(plan)
fft::cpu::Engine* plan(const double* shape, const double* axes, const char* kind, const char* norm) {
  return guarded([&] {
    static const fft::cpu::ChosenProfile profile = fft::cpu::shipped_profile(device::this_processor());
    const fft::Problem problem({shape_at(shape), shape_at(axes), named(fft::kind_names, kind, "kind"),
                                named(fft::norm_names, norm, "norm")},
                               precision);
    return make_engine(problem, fft::cpu::Cores{.targets = HWY_STATIC_TARGET, .threads = 1}, profile)
        .release();
  });
}

/// The arrays are row-major, and the same or disjoint.
ARGAND_FOR_JAVASCRIPT(run)
bool run(const fft::cpu::Engine* engine, bool inverse, const void* input, void* output) {
  return guarded([&] {
    engine->run_row_major(inverse ? fft::Direction::inverse : fft::Direction::forward, input, output);
    return true;
  });
}

ARGAND_FOR_JAVASCRIPT(dispose) void dispose(const fft::cpu::Engine* engine) { delete engine; }

}  // namespace argand::web
