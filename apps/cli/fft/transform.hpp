// One Fourier transform of a file's numbers, and the measurement of its error.
#pragma once

#include "argand/fft.hpp"
#include "io/dataset.hpp"
#include "verify/errors.hpp"

namespace argand::cli {

struct Request {
  fft::PlanOptions options;
  bool inverse = false;

  [[nodiscard]] bool reads_complex() const { return is_complex_side(inverse); }
  [[nodiscard]] bool writes_complex() const { return is_complex_side(!inverse); }
  [[nodiscard]] Shape input_shape() const { return shape_of_side(inverse); }
  [[nodiscard]] Shape output_shape() const { return shape_of_side(!inverse); }

 private:
  [[nodiscard]] bool is_complex_side(bool spectrum) const;
  [[nodiscard]] Shape shape_of_side(bool spectrum) const;
};

/// Calls `action` with values of the element types of the request's signal and of its spectrum.
template <class Real, class Action>
void with_element_types(const Request& request, const Action& action) {
  using Complex = std::complex<Real>;
  if (request.reads_complex() != request.writes_complex()) return action(Real{}, Complex{});
  request.reads_complex() ? action(Complex{}, Complex{}) : action(Real{}, Real{});
}

/// An input for the request, uniform in [-1, 1] and always the same. `Real` is `float` or `double`.
template <class Real>
io::Dataset noise(const Request& request);

struct Transformed {
  io::Dataset result;
  double plan_seconds = 0;
  /// With the copies to and from the device.
  double seconds = 0;
};

/// `input` holds floats or doubles, complex or not as the request reads them, in its input shape. The time is
/// that of the last of `calls` runs.
Transformed transform(const Device& device, const Request& request, const io::Dataset& input, int calls = 1);

/// The same transform in a higher precision: f64 on `cpu` for floats, and long double for doubles.
class Reference {
 public:
  Reference(const Request& request, const io::Dataset& input, int threads);

  [[nodiscard]] verify::Errors compare(const io::Dataset& result) const;
  [[nodiscard]] const char* precision() const;
  [[nodiscard]] double seconds() const { return reference_.seconds; }

 private:
  Transformed reference_;
};

}  // namespace argand::cli
