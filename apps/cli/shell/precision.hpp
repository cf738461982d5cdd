// The precision that a subcommand computes in.
#pragma once

#include "cli/shell/command.hpp"
#include "fft/problem.hpp"
#include "io/dataset.hpp"

namespace argand::cli {

inline constexpr Named<fft::Precision> precision_names[]{{"f32", fft::Precision::f32},
                                                         {"f64", fft::Precision::f64}};

inline constexpr Option<Choice<fft::Precision>> precision_option{
    {"--precision", "{choices}", "Default: f64 for 64-bit input, otherwise f32"}, {precision_names}};
/// For a subcommand that has no input to follow.
inline constexpr Defaulted<Choice<fft::Precision>> own_precision_option{
    {precision_option.name, "{choices}", "Default: {default}"}, fft::Precision::f32, {precision_names}};

/// What `--precision` says, or else f64 for numbers of 64 bits and more.
fft::Precision working_precision(const Arguments& arguments, const io::Dataset& input);

/// A copy as floats or doubles.
io::Dataset in_precision(fft::Precision precision, const io::Dataset& input, bool complex);

/// Calls `action` with a value of the type to compute in.
template <class Action>
auto with_real_type(fft::Precision precision, const Action& action) {
  switch (precision) {
    case fft::Precision::f32:
      return action(float{});
    case fft::Precision::f64:
      return action(double{});
  }
  __builtin_unreachable();
}

/// The same, or with its complex type.
template <class Action>
void with_sample_type(fft::Precision precision, bool complex, const Action& action) {
  with_real_type(precision,
                 [&]<class Real>(Real) { complex ? action(std::complex<Real>()) : action(Real{}); });
}

}  // namespace argand::cli
