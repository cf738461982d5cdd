// The options that describe a transform, and the size of its work.
#pragma once

#include "argand/detail/workload.hpp"
#include "cli/fft/transform.hpp"
#include "cli/shell/command.hpp"
#include "fft/problem.hpp"

namespace argand::cli {

Option kind_option();
fft::Kind chosen_kind(const Arguments& arguments);
fft::Norm chosen_norm(const Arguments& arguments);
/// The transform of a signal of that shape, by `--axes`, `--kind`, `--norm` and `--inverse`.
Request request_for_shape(const Arguments& arguments, const Shape& shape);

/// By the usual count: 5·N·log2(N) operations for each complex transform, and half that for the other kinds.
Workload workload_of(const fft::Problem& problem);

/// That of filtering an array through transforms of about `block` points, there and back.
Workload filtering_workload(const Shape& shape, Index block, bool is_complex, bool is_f64);

}  // namespace argand::cli
