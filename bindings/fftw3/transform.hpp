// The transforms behind plans.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "argand/device.hpp"
#include "geometry.hpp"

namespace argand::fftw3 {

/// The first elements of a call's arrays. A split array has its real parts at the first address.
struct Arrays {
  void* input;
  void* output;
  void* input_imaginary = nullptr;
  void* output_imaginary = nullptr;
};

/// No transform is scaled. Threads may execute one at once.
class Transform {
 public:
  virtual ~Transform() = default;

  virtual void execute(const Arrays& arrays) const = 0;
  [[nodiscard]] virtual std::string describe() const = 0;
};

struct Request {
  Device device;
  Geometry geometry;
  Arrays arrays;
  /// Complex arrays have their real and imaginary parts apart, and strides that count real numbers.
  bool is_split = false;
};

enum class Fourier { forward, backward, real_to_complex, complex_to_real };

template <class Real>
std::shared_ptr<const Transform> plan_fourier(const Request& request, Fourier kind);

/// `kinds` are values of `fftw_r2r_kind`, one for each transformed axis.
template <class Real>
std::shared_ptr<const Transform> plan_real_to_real(const Request& request, std::span<const int> kinds);

}  // namespace argand::fftw3
