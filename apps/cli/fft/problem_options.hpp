// The options that describe a transform, and the size of its work.
#pragma once

#include "argand/detail/workload.hpp"
#include "cli/fft/axes.hpp"
#include "cli/fft/transform.hpp"
#include "cli/shell/command.hpp"
#include "fft/names.hpp"
#include "fft/problem.hpp"

namespace argand::cli {

inline constexpr Defaulted<Choice<fft::Kind>> kind_option{
    {"--kind", "KIND", "{default} (default), real, dct1 to dct4, or dst1 to dst4"},
    fft::Kind::complex,
    {fft::kind_names}};
inline constexpr Defaulted<Choice<fft::Norm>> norm_option{
    {"--norm", "{choices}", "Which direction is divided by the length (default: {default})"},
    fft::Norm::backward,
    {fft::norm_names}};
inline constexpr Flag inverse_option{"--inverse", "From the spectrum back to the signal"};

/// The transform of a signal of that shape, by `--axes`, `--kind`, `--norm` and `--inverse`.
Request request_for_shape(const Arguments& arguments, const Shape& shape);

/// By the usual count: 5·N·log2(N) operations for each complex transform, and half that for the other kinds.
Workload workload_of(const fft::Problem& problem);

/// That of filtering an array through transforms of about `block` points, there and back.
Workload filtering_workload(const Shape& shape, Index block, bool is_complex, fft::Precision precision);

}  // namespace argand::cli
