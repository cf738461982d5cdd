#include "cli/shell/precision.hpp"

namespace argand::cli {

fft::Precision working_precision(const Arguments& arguments, const io::Dataset& input) {
  return arguments[precision_option].value_or(input.number().bytes >= 8 ? fft::Precision::f64
                                                                        : fft::Precision::f32);
}

io::Dataset in_precision(fft::Precision precision, const io::Dataset& input, bool complex) {
  return with_real_type(precision, [&]<class Real>(Real) { return input.converted<Real>(complex); });
}

}  // namespace argand::cli
